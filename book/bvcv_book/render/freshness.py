"""Making an incremental Sphinx build give what a cold one would."""

import json
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bvcv_book.assets import bundle
from bvcv_book.files import digest, write_whole
from bvcv_book.render.shortcuts import toctree_collector
from bvcv_book.render.state import executed, records


def _ledger(app: Sphinx) -> Path:
    """Holds the fingerprints of what was last rendered without a fault."""
    return Path(app.doctreedir) / "bvcv-rendered.json"


class Freshness:
    def __init__(self) -> None:
        self._before: dict[str, str] = {}
        self._now: dict[str, str] = {}

    def pages_to_read(self, app: Sphinx, *_: object) -> list[str]:
        ledger = _ledger(app)
        self._before = json.loads(ledger.read_bytes()) if ledger.is_file() else {}
        # If this build is cut short, the next trusts none of it.
        ledger.unlink(missing_ok=True)
        book = executed(app)
        # A page that is new must be read whatever it holds, so it is not waited for here.
        return [
            name
            for name in book.plans
            if name not in self._before or self._before[name] != book.page(name).fingerprint
        ]

    def pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> Iterable[str]:
        """All of them, if anything that one page can show of another has changed."""
        self._now = {name: page.fingerprint for name, page in executed(app).pages.items()}
        self._now[""] = digest(_outline(env), bundle(executed(app).book).name)
        return env.found_docs if self._now[""] != self._before.get("") else []

    def record(self, app: Sphinx, faulty_files: set[str]) -> None:
        """Sphinx warns only as it reads or writes a page, so a faulty page is never fresh."""
        if faulty_files <= {f"{name}.md" for name in self._now}:
            sound = {
                name: key for name, key in self._now.items() if f"{name}.md" not in faulty_files
            }
            write_whole(_ledger(app), json.dumps(sound).encode())


def purge_records(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    for by_page in records(env).values():
        by_page.pop(docname, None)


def restart_numbering(app: Sphinx, *_: object) -> None:
    """sphinx-external-toc counts chapters on from wherever the last build left off."""
    collector = toctree_collector(app)
    type(collector).__init__(collector)


def _outline(env: BuildEnvironment) -> object:
    std, cite = env.domaindata["std"], env.domaindata.get("cite", {})
    return [
        {name: title.pformat() for name, title in env.titles.items()},
        [
            sorted(map(str, std[key].items()))
            for key in ("labels", "anonlabels", "objects", "terms")
        ],
        env.domaindata["math"]["objects"],
        env.toc_fignumbers,
        env.toc_secnumbers,
        sorted((ref.docname, str(ref.targets)) for ref in cite.get("citation_refs", [])),
        {topic: by_page for topic, by_page in records(env).items() if by_page},
    ]
