"""Live code in the built site: each cell's buttons, each page's data, and the runtime's files."""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx_thebe import init_thebe_core, st_static_path, update_thebe_context

from bvcv_book.live import settings
from bvcv_book.live.archive import book_archive
from bvcv_book.live.cells import describe_cells, live_keys
from bvcv_book.live.package import read_package
from bvcv_book.live.runtime import runtime
from bvcv_book.render.html import json_script
from bvcv_book.render.state import SITE_FILES, executed

logger = logging.getLogger(__name__)

FOLDER = "_static/live"
_SPHINX_THEBE_LOADER = (st_static_path, init_thebe_core, update_thebe_context)


def _page_data(app: Sphinx, docname: str) -> dict[str, Any]:
    book = executed(app).book
    package = read_package(book)
    return {
        "cells": describe_cells(executed(app).page(docname), package),
        "habits": package.habits,
        "distribution": settings.distribution(book),
        "binder": settings.binder(book),
    }


def _outdated_pages(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """A change in the package can change what a cell needs while its output stays the same."""
    book = executed(app)
    for fault in settings.check_settings(book.book):
        logger.warning("%s", fault.cause, location=f"{Path(app.srcdir, fault.file)}:{fault.line}")
    written = _written(env)
    return [name for name in written.keys() & book.plans if written[name] != _page_data(app, name)]


def _written(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    """Each page's data, as it was when Sphinx last read the page."""
    return vars(env).setdefault("bvcv_live", {})


def _add_tools(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    keys = live_keys(executed(app).page(docname))
    data = _written(app.env)[docname] = _page_data(app, docname)
    has_tools = False
    for cell in list(doctree.findall(nodes.Element)):
        label = cell.attributes.get("html_attributes", {}).get("data-exercise")
        key = keys.get(cell["cell_index"]) if cell.get("nb_element") == "cell_code" else label
        for part in list(cell.findall(nodes.Element)) if key else []:
            if key and "cell_input" in part["classes"]:
                part += _tools(key, is_exercise=bool(label))
                has_tools = True
    if has_tools:
        thebe = app.config.thebe_config
        selectors = {part: thebe[f"selector_{part}"] for part in ("input", "output")}
        data = data | {"selectors": {"cell": thebe["selector"], **selectors}}
        doctree += json_script(json.dumps(data, separators=(",", ":")), "live-data")


def _tools(key: str, *, is_exercise: bool) -> nodes.raw:
    check = '<button type="button" class="primary" data-do="check">Check</button>'
    html = (
        f'<div class="live-tools" data-key="{escape(key)}">{check if is_exercise else ""}'
        '<button type="button" data-do="run">Run</button>'
        '<button type="button" data-do="edit">Edit</button></div>'
    )
    return nodes.raw("", html, format="html")


def _site_files(app: Sphinx) -> dict[str, bytes | Path]:
    prepared = runtime(executed(app).book)
    version = prepared.name[:10]
    return {
        **{f"{FOLDER}/{version}/{path.name}": path for path in (prepared / "site").iterdir()},
        # The page fetches these two afresh each time, so browsers may keep the rest for good.
        f"{FOLDER}/runtime.json": json.dumps({"folder": version}).encode(),
        f"{FOLDER}/book.zip": book_archive(executed(app)),
    }


def _silence_sphinx_thebe(app: Sphinx) -> None:
    """Keep its settings. Its loader would fetch an old Thebe from a CDN, for an example Binder."""
    for listeners in app.events.listeners.values():
        for listener in list(listeners):
            if listener.handler in _SPHINX_THEBE_LOADER:
                app.disconnect(listener.id)
    app.registry.css_files[:] = [f for f in app.registry.css_files if f[0] != "sphinx-thebe.css"]


class _NoLaunchButton(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        raise self.error("{thebe-button} is not needed: every cell has its own Run button")


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx_thebe")
    app.add_directive("thebe-button", _NoLaunchButton, override=True)
    app.connect("config-inited", lambda app, _: _silence_sphinx_thebe(app))
    app.connect("env-get-outdated", _outdated_pages)
    app.connect("doctree-read", _add_tools)
    app.connect(SITE_FILES, _site_files)
