"""Sparing a build the work that Sphinx and its extensions would do again and again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from docutils import nodes
from pybtex.plugin import find_plugin, register_plugin
from pygments.lexers.python import PythonLexer
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector
from sphinxcontrib import bibtex
lazy from ipython_pygments_lexers import IPython3Lexer

from bvcv_book.source.trees import parse_python


def _skeletons(env: BuildEnvironment) -> dict[str, nodes.Element]:
    return vars(env).setdefault("bvcv_skeletons", {})


def _keep_skeleton(app: Sphinx, doctree: nodes.document) -> None:
    """The page with nothing but its sections, contents, and whatever may be given a number."""
    domains = app.env.domains.values()
    numbered = tuple(kind for domain in domains for kind in domain.enumerable_nodes)

    def is_bone(node: nodes.Element) -> bool:
        is_numbered = isinstance(node, numbered) and bool(node["ids"])
        return is_numbered or isinstance(node, nodes.section | addnodes.toctree)

    def bones(parent: nodes.Element) -> Iterable[nodes.Element]:
        for node in parent.children:
            if not isinstance(node, nodes.Element):
                continue
            if isinstance(node, nodes.caption | nodes.title):
                if is_bone(parent):
                    yield type(node)("", node.astext())
            elif is_bone(node):
                bone = type(node)()
                bone.attributes = {key: node[key] for key in ("ids", "entries") if key in node}
                bone.children = list(bones(node))
                yield bone
            else:
                yield from bones(node)

    skeleton = _skeletons(app.env)[app.env.docname] = nodes.Element("", *bones(doctree))
    kept = {key: bone for bone in skeleton.findall(nodes.Element) for key in bone["ids"]}
    vars(skeleton)["ids"] = dict.fromkeys(doctree.ids, nodes.Element()) | kept


def _number_from_skeletons(app: Sphinx) -> None:
    """Sphinx loads every page whole to number the figures, and one more for each `numref`."""

    @contextmanager
    def skeletons_for_pages() -> Iterator[None]:
        vars(app.env)["get_doctree"] = _skeletons(app.env).__getitem__
        try:
            yield
        finally:
            del vars(app.env)["get_doctree"]

    for owner, method in [
        (toctree_collector(app), "assign_figure_numbers"),
        (app.env.domains["std"], "_resolve_numref_xref"),
    ]:
        vars(owner)[method] = skeletons_for_pages()(getattr(owner, method))


def toctree_collector(app: Sphinx) -> TocTreeCollector:
    listeners = app.events.listeners["env-get-updated"]
    owners = (getattr(listener.handler, "__self__", None) for listener in listeners)
    return next(owner for owner in owners if isinstance(owner, TocTreeCollector))


def _format_citations_once(app: Sphinx) -> None:
    """sphinxcontrib-bibtex formats every entry again, at each build."""
    formatted: list[Any] = []

    def update(app: Sphinx, env: BuildEnvironment) -> None:
        data = env.domaindata["cite"]
        cited = sorted(data["citation_refs"], key=lambda ref: ref.docname)
        # Nodes compare by identity, so a bibliography whose page was read again counts as new.
        now = [[(ref.docname, ref.targets) for ref in cited], dict(data["bibliographies"])]
        if now != formatted:
            bibtex.env_updated(app, env)
            formatted[:] = now

    for listener in list(app.events.listeners["env-updated"]):
        if listener.handler is bibtex.env_updated:
            app.disconnect(listener.id)
            app.connect("env-updated", update, listener.priority)


class _Lexer(PythonLexer):  # type: ignore[misc]
    def get_tokens_unprocessed(self, text: str) -> list[object]:
        return _tokens(text)


@lru_cache(maxsize=2048)
def _tokens(code: str) -> list[object]:
    try:
        parse_python(code.removesuffix("\n"))
    except SyntaxError, ValueError:
        return list(IPython3Lexer().get_tokens_unprocessed(code))
    # Twice as quick, since it does not look for magics at each word.
    return list(PythonLexer().get_tokens_unprocessed(code))


def _lex_early(app: Sphinx, doctree: nodes.document) -> None:
    """While other pages run. Writing comes last, and cannot be shared between cores."""
    for block in doctree.findall(nodes.literal_block):
        if block.get("language") == "ipython3":
            list(_Lexer().get_tokens(block.rawsource))


def _share_formatter(app: Sphinx) -> None:
    """Sphinx makes one for each block of code, and Pygments then works out a whole style sheet."""
    if highlighter := getattr(app.builder, "highlighter", None):
        make, usual = highlighter.get_formatter, {"linenos": False}
        shared = make(**usual)
        highlighter.get_formatter = lambda **options: (
            shared if options == usual else make(**options)
        )


_find_recursively = nodes.Node.findall


def _find_all(root: nodes.Node, condition: Any = None, *more: Any, **options: Any) -> Iterator[Any]:
    """docutils starts a generator for each node, and Sphinx searches each page dozens of times."""
    if more or options:
        yield from _find_recursively(root, condition, *more, **options)
        return
    kind, test = (condition, None) if isinstance(condition, type) else (nodes.Node, condition)
    levels = [iter([root])]
    while levels:
        for node in levels[-1]:
            if isinstance(node, kind) and (test is None or test(node)):
                yield node
            if node.children:
                levels.append(iter(node.children))
                break
        else:
            levels.pop()


def setup(app: Sphinx) -> None:
    # Or each citation would search every installed distribution for it.
    plugin = ("pybtex.backends", "plaintext")
    register_plugin(*plugin, find_plugin(*plugin), force=True)
    nodes.Node.findall = _find_all  # type: ignore[method-assign,assignment]
    app.add_lexer("ipython3", _Lexer)
    app.connect("doctree-read", _lex_early)
    app.connect("doctree-read", _keep_skeleton, priority=1000)
    app.connect("builder-inited", _number_from_skeletons)
    app.connect("builder-inited", _share_formatter)
    app.connect("builder-inited", _format_citations_once)
