"""The package's functions as text: shown in pages, and never typed there a second time."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache

from bvcv_book.book import SNIPPETS, Book, read_text
from bvcv_book.faults import BookError, Fault
from bvcv_book.files import source_files
from bvcv_book.source.markup import all_blocks
from bvcv_book.source.newer_python import too_new
from bvcv_book.source.page import HIDDEN_TAGS, Page, tags
from bvcv_book.source.trees import parse, parse_python, walk

# A shorter body under another name is more likely a coincidence than a copy.
_COPY_MIN_STATEMENTS = 3
_LINE_LENGTH = 72
_DEFINITION = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Snippet:
    """A top-level function or class. `imports` binds each module-level name that it uses."""

    name: str
    module: str
    source: str
    imports: dict[str, str]
    shape: str | None
    # The call with no annotations, and the docstring's first paragraph.
    signature: str
    summary: str

    @property
    def path(self) -> str:
        return f"{self.module}.{self.name}"


class Snippets:
    """Everything defined in a book's package, found without importing it."""

    def __init__(self, book: Book) -> None:
        self.faults: list[Fault] = []
        self.all: list[Snippet] = []
        package = book.own_or_bundled(SNIPPETS)
        for path in source_files(package):
            if path.suffix != ".py":
                continue
            file = path.relative_to(package.parent).as_posix()
            module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            try:
                defined, newer = _read_module(module, read_text(package.parent, file))
                self.all += defined
                self.faults += [Fault(file, *found) for found in newer]
            except SyntaxError as error:
                self.faults.append(Fault(file, error.lineno or 1, f"SyntaxError: {error.msg}"))
            except BookError as error:
                self.faults += error.faults

    def find(self, name: str) -> Snippet:
        """By name, or by the end of its dotted path. Raises LookupError, with the cause."""
        found = [snippet for snippet in self.all if f".{snippet.path}".endswith(f".{name}")]
        if not found:
            raise LookupError(f"{SNIPPETS} defines no `{name}`")
        if len(found) > 1:
            paths = " or ".join(snippet.path for snippet in found)
            raise LookupError(f"`{name}` is ambiguous: write {paths}")
        return found[0]

    def text(self, names: Iterable[str], known: Collection[str] = ()) -> str:
        """Runnable code that defines `names`, importing whatever is not `known` already."""
        chosen = [self.find(name) for name in names]
        bound = {*known, *(snippet.name for snippet in chosen)}
        needed = {line for s in chosen for name, line in s.imports.items() if name not in bound}
        parts = [_import_block(needed), *(snippet.source for snippet in chosen)]
        return "\n\n\n".join(filter(None, parts))


def insert_snippets(page: Page, snippets: Snippets) -> None:
    """Fill each `:snippet:` cell from the package, and refuse copies typed in the page."""
    known: set[str] = set()
    for cell in page.notebook.cells:
        if cell.cell_type == "markdown":
            for block in all_blocks(cell.source):
                if block.holds_code and block.name != "starter":
                    _refuse_copies(page, block.body, cell.metadata.line + block.body_line, snippets)
            continue
        if "snippet" not in cell.metadata:
            _refuse_copies(page, cell.source, cell.metadata.body_line, snippets)
        elif cell.source.strip():
            page.fault(cell.metadata.body_line, "a snippet cell takes its text from the package")
        else:
            names = re.findall(r"[\w.]+", str(cell.metadata.snippet))
            try:
                cell.source = snippets.text(names, known)
                cell.metadata.snippet = [snippets.find(name).path for name in names]
            except LookupError as error:
                page.fault(cell.metadata.line, str(error))
                del cell.metadata["snippet"]
        if not tags(cell) & HIDDEN_TAGS:
            known |= _imported_or_defined(parse(cell.source))


def _refuse_copies(page: Page, source: str, line: int, snippets: Snippets) -> None:
    for node in walk(parse(source)):
        if not isinstance(node, _DEFINITION):
            continue
        shape = _shape(node)
        for snippet in snippets.all:
            same_name = node.name == snippet.name and node.col_offset == 0
            if (same_name and not node.name.startswith("_")) or (shape and shape == snippet.shape):
                cause = f"`{node.name}` types {snippet.path} again: import it, or show it with "
                page.fault(line + node.lineno - 1, f"{cause}`:snippet: {snippet.name}`")
                break


@lru_cache(maxsize=512)
def _read_module(module: str, source: str) -> tuple[list[Snippet], list[tuple[int, str]]]:
    tree = parse_python(source)
    newer = [*too_new(node) for node in tree.body]
    return _definitions(module, tree, source.split("\n")), newer


def _definitions(module: str, tree: ast.Module, lines: list[str]) -> list[Snippet]:
    bindings = dict(_bindings(module, tree))
    found = []
    for node in tree.body:
        if isinstance(node, _DEFINITION):
            first = min(part.lineno for part in [node, *node.decorator_list])
            text = "\n".join(lines[first - 1 : node.end_lineno])
            text = re.sub(r"  # (type: ignore|noqa).*", "", text)
            imports = {name: bindings[name] for name in _free_names(node) if name in bindings}
            summary = " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
            found.append(
                Snippet(node.name, module, text, imports, _shape(node), _signature(node), summary)
            )
    return found


def _bindings(module: str, tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each module-level name, with an import that gives a page the same object."""
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                if getattr(node, "level", 0):
                    yield name, f"from {module} import {name}"
                else:
                    yield name, f"{origin}import {ast.unparse(alias)}"
        elif isinstance(node, _DEFINITION):
            yield node.name, f"from {module} import {node.name}"
        else:
            for name in _names(ast.walk(node), ast.Store):
                yield name, f"from {module} import {name}"


def _names(parts: Iterable[ast.AST], context: type) -> set[str]:
    return {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _free_names(node: ast.AST) -> list[str]:
    parts = walk(node)
    arguments = {n.arg for n in parts if isinstance(n, ast.arg)}
    return sorted(_names(parts, ast.Load) - _names(parts, ast.Store) - arguments)


def _imported_or_defined(tree: ast.Module) -> set[str]:
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    statements = [node for node in tree.body if isinstance(node, kinds)]
    return {name for name, _ in _bindings("", ast.Module(list(statements), []))}


def _shape(node: ast.FunctionDef | ast.ClassDef) -> str | None:
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return "".join(map(ast.dump, body)) if len(body) >= _COPY_MIN_STATEMENTS else None


def _signature(node: ast.FunctionDef | ast.ClassDef) -> str:
    if isinstance(node, ast.ClassDef):
        return node.name
    arguments = deepcopy(node.args)
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return f"{node.name}({ast.unparse(arguments)})"


def _import_block(statements: set[str]) -> str:
    grouped = defaultdict(list)
    for statement in sorted(statements):
        origin, _, name = statement.partition(" import ")
        grouped[origin].append(name)
    lines = []
    for origin in sorted(grouped, key=lambda o: (SNIPPETS in o, o.startswith("from"), o)):
        names = ", ".join(grouped[origin])
        line = f"{origin} import {names}" if names else origin
        lines.append(line if len(line) <= _LINE_LENGTH else f"{origin} import (\n    {names},\n)")
    return "\n".join(lines)
