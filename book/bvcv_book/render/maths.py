"""Typesetting maths with KaTeX while the book is built."""

import json
import subprocess
from functools import cache, lru_cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from bvcv_book.assets import find_node, node_modules
from bvcv_book.render.state import executed

logger = logging.getLogger(__name__)

# One line of JSON in, one out. Node leaves when this process closes the pipe.
_KATEX = """
const katex = require(process.argv[1]);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [tex, displayMode] = JSON.parse(line);
  const trust = ({ command }) => { throw new Error(`${command} is not allowed`); };
  try {
    console.log(JSON.stringify([katex.renderToString(tex, { displayMode, strict: false, trust })]));
  } catch (error) {
    console.log(JSON.stringify([null, error.rawMessage ?? error.message]));
  }
});
"""


@cache
def _katex(modules: Path) -> subprocess.Popen[str]:
    command = [find_node(), "-e", _KATEX, str(modules / "katex")]
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        start_new_session=True,
    )


@lru_cache(maxsize=20_000)
def typeset(modules: Path, tex: str, display: bool) -> str:
    """HTML with MathML beside it. Raises ValueError for TeX that KaTeX cannot read."""
    process = _katex(modules)
    assert process.stdin and process.stdout
    print(json.dumps([tex, display]), file=process.stdin, flush=True)
    html, *error = json.loads(process.stdout.readline())
    if error:
        raise ValueError(error[0])
    return str(html)


def _typeset_page(app: Sphinx, doctree: nodes.document) -> None:
    modules = node_modules(executed(app).book)
    for node in doctree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block)):
        assert isinstance(node, nodes.Element)
        tex = node.astext().strip()
        try:
            node["html"] = typeset(modules, tex, isinstance(node, nodes.math_block))
        except ValueError as error:
            page = executed(app).page(app.env.docname)
            line = page.line_of(tex.split("\n")[0][:30], node.line or node.parent.line or 1)
            shown = " ".join(tex.split())[:60]
            logger.warning("bad maths: %s, in %s", error, shown, location=(page.docname, line))


def _visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(writer.starttag(node, "span", node.get("html", ""), CLASS="math"))
    writer.body.append("</span>")
    raise nodes.SkipNode


def _visit_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", node.get("html", ""), CLASS="math"))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (_visit_inline, None), (_visit_block, None))
    # Before Sphinx copies the titles, which may hold maths, into the contents.
    app.connect("doctree-read", _typeset_page, priority=100)
