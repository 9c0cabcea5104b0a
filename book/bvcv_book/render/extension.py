"""The Sphinx extension: it hands myst-nb notebooks that have already been executed."""

import json
import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.logging import NAMESPACE, getLogger
from sphinx.util.typing import ExtensionMetadata

from bvcv_book import downloads, exercises, explorers, live, questions, theme
from bvcv_book.book import load_book
from bvcv_book.faults import BookError, Fault
from bvcv_book.pipeline import execute_book
from bvcv_book.render import figures, html, maths, shortcuts
from bvcv_book.render.freshness import Freshness, purge_records, restart_numbering
from bvcv_book.render.site_files import own_files, write_site_files
from bvcv_book.render.state import SITE_FILES, executed, is_executed, set_executed
from bvcv_book.render.warnings import WarningLog

logger = getLogger(__name__)


def setup(app: Sphinx) -> ExtensionMetadata:
    log, freshness = WarningLog(app), Freshness()
    # First in line, before Sphinx's own handler turns each location into text.
    logging.getLogger(NAMESPACE).handlers.insert(0, log)

    def finish(app: Sphinx, error: Exception | None) -> None:
        if error is not None:
            return
        write_site_files(app)
        _report(app, executed(app).proof_faults)
        freshness.record(app, {fault.file for fault in log.faults})
        # Raising here would hide the other warnings.
        app.statuscode = int(bool(log.faults))

    # Jupyter Book always sets this, for an extension that the book does not load.
    if "sphinx_comments" not in app.config.extensions:
        app.add_config_value("comments_config", {}, "")
    app.add_event(SITE_FILES)
    app.connect("config-inited", _configure, priority=400)
    app.connect("builder-inited", _execute, priority=100)
    app.connect("env-get-outdated", freshness.pages_to_read)
    app.connect("env-before-read-docs", restart_numbering)
    app.connect("env-purge-doc", purge_records)
    app.connect("source-read", _hand_over_notebook)
    app.connect("env-updated", lambda app, _: _report(app, executed(app).faults))
    app.connect("env-get-updated", freshness.pages_to_write, priority=900)
    app.connect(SITE_FILES, own_files)
    app.connect("build-finished", finish, priority=900)
    features = (theme, questions, exercises, explorers, live, downloads)
    for part in (html, maths, figures, shortcuts, *features):
        part.setup(app)
    return {"parallel_read_safe": False, "parallel_write_safe": False}


def take_faults() -> list[Fault]:
    """The faults logged since the last call."""
    faults = []
    for handler in logging.getLogger(NAMESPACE).handlers:
        if isinstance(handler, WarningLog):
            faults += handler.faults
            handler.faults.clear()
    return faults


def _configure(app: Sphinx, config: Config) -> None:
    try:
        docnames = load_book(Path(app.srcdir)).docnames
    except BookError as error:
        raise ConfigError(str(error)) from None
    config.include_patterns = [f"{docname}.md" for docname in docnames]
    config.exclude_patterns = [".*", "**/.*", "_build", "node_modules", "**/node_modules"]
    config.external_toc_exclude_missing = False
    config.nb_custom_formats = {".md": "myst_nb.core.read.standard_nb_read"}
    config.nb_execution_mode = "off"
    config.suppress_warnings = []
    config.nitpicky = True
    config.html_math_renderer = "katex"
    config.html_copy_source = False
    # MyST's own smart quotes leave escaped characters, and so computed values, alone.
    config.smartquotes = False


def _execute(app: Sphinx) -> None:
    """`bvcv` executes the book before Sphinx starts; under plain `jupyter-book` it falls to us."""
    if not is_executed(app):
        set_executed(execute_book(load_book(Path(app.srcdir))))


def _report(app: Sphinx, faults: list[Fault]) -> None:
    for fault in faults:
        logger.warning("%s", fault.cause, location=f"{Path(app.srcdir, fault.file)}:{fault.line}")


def _hand_over_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    notebook = executed(app).page(docname).notebook
    # myst-nb and the Markdown renderer each add one to these.
    lines = [cell.metadata.line - 2 for cell in notebook.cells]
    source[0] = json.dumps(
        notebook | {"metadata": notebook.metadata | {"source_map": lines}}, default=str
    )
