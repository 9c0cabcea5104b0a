"""Turning each explorer's still figure into the interactive one."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from bvcv_book.explorers.cells import recordings
from bvcv_book.explorers.elements import explorer_element
from bvcv_book.render.state import executed, records


def add_controls(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    by_name = {found["name"]: found for found in recordings(executed(app).page(docname))}
    challenges = []
    for figure in list(doctree.findall(nodes.figure)):
        recording = next((by_name[name] for name in figure["names"] if name in by_name), None)
        if recording is None:
            continue
        name, layout = recording["name"], recording["layout"]
        still = next(child for child in figure.children if isinstance(child, nodes.container))
        alt = "".join(image.get("alt", "") for image in still.findall(nodes.image))
        place = figure.index(still)
        figure.remove(still)
        address = relative_uri(f"{docname}.html", _data_path(recording))
        figure.insert(place, explorer_element(name, layout, still, alt, address))
        challenges += [f"{name}/{key}" for key in layout["challenges"]]
    if challenges:
        records(app.env)["challenges"][docname] = challenges


def data_files(app: Sphinx) -> dict[str, bytes]:
    return {
        _data_path(recording): recording["data"].encode()
        for page in executed(app).pages.values()
        for recording in recordings(page)
    }


def _data_path(recording: dict[str, Any]) -> str:
    """Named for its content, so that no cache can pair a page with another edition's frames."""
    return f"_static/explorers/{recording['name']}-{recording['digest']}.json"
