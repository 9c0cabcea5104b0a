"""Syntax trees, each made and walked once for all the checks. Change none."""

import ast
from contextlib import suppress
from functools import lru_cache

lazy from IPython.core.inputtransformer2 import TransformerManager


@lru_cache(maxsize=1024)
def parse_python(source: str) -> ast.Module:
    return ast.parse(source)


def parse(source: str) -> ast.Module:
    """A cell's tree; empty for bad syntax, which the kernel reports."""
    # Most cells are plain Python, and IPython takes several times as long to find that out.
    with suppress(SyntaxError, ValueError):
        return parse_python(source)
    # IPython drops leading blank lines, which would shift every line number.
    body = source.lstrip("\n")
    try:
        return ast.parse(source.removesuffix(body) + TransformerManager().transform_cell(body))
    except SyntaxError, ValueError:
        return ast.Module([], [])


@lru_cache(maxsize=2048)
def walk(tree: ast.AST) -> tuple[ast.AST, ...]:
    return tuple(ast.walk(tree))
