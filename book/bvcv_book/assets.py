"""The page's scripts, styles and third-party files, prepared once in a per-user cache."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from bvcv_book.book import USER_CACHE, Book
from bvcv_book.faults import SetupError
from bvcv_book.files import content_digest, digest, tree_digest

_NPM_FILES = ("package.json", "package-lock.json")


def web_folder(book: Book) -> Path:
    return book.own_or_bundled("book/web")


def prepared(kind: str, key: str, make: Callable[[Path], object]) -> Path:
    """The cached folder for `key`. `make` fills an empty one if there is none yet."""
    folder = USER_CACHE / kind / key
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                partial = folder.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                make(partial)
                partial.rename(folder)
    return folder


def find_node(program: str = "node") -> str:
    if path := shutil.which(program):
        return path
    raise SetupError(
        f"`{program}` was not found. Building needs Node.js 26 or newer, with npm: "
        "get it from https://nodejs.org or your package manager."
    )


def run_tool(command: Sequence[str | Path], folder: Path, purpose: str, **environment: str) -> str:
    """The command's output; SetupError, with what it printed, if it fails."""
    result = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise SetupError(f"could not {purpose}:\n{(result.stderr or result.stdout).strip()}")
    return result.stdout


@lru_cache(maxsize=1)
def node_modules(book: Book) -> Path:
    web = web_folder(book)

    def install(folder: Path) -> None:
        print("Fetching the page's libraries (once for each version of them)", flush=True)
        for name in _NPM_FILES:
            shutil.copyfile(web / name, folder / name)
        command = [find_node("npm"), "ci", "--omit=dev", "--ignore-scripts", "--no-audit"]
        run_tool(command, folder, "fetch the page's libraries, which needs the network once")

    key = digest([content_digest(web / name) for name in _NPM_FILES])
    return prepared("npm", key, install) / "node_modules"


@lru_cache(maxsize=1)
def bundle(book: Book) -> Path:
    """`src/main.ts`, `src/main.css` and each `*.entry.ts` or `*.entry.css`, built by esbuild."""
    modules, sources = node_modules(book), web_folder(book) / "src"

    def build(folder: Path) -> None:
        # Built from a copy beside the locked libraries, so that a node_modules near the source
        # is never read and the chunks' names do not depend on where the book lies.
        copy = modules.parent / folder.name
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(sources, copy / "src")
        entries = ["src/main.ts", "src/main.css", *sorted(map(str, copy.rglob("*.entry.*")))]
        command = [
            find_node(),
            str(modules / "esbuild/bin/esbuild"),
            *entries,
            f"--outdir={folder}",
        ]
        try:
            run_tool([*command, *_ESBUILD_OPTIONS], copy, "bundle book/web/src")
        finally:
            shutil.rmtree(copy)

    return prepared(
        "bundles", digest(modules.parent.name, tree_digest(sources), _ESBUILD_OPTIONS), build
    )


_ESBUILD_OPTIONS = [
    "--bundle",
    "--minify",
    "--splitting",
    "--format=esm",
    "--target=es2022",
    "--entry-names=[name]",
    "--chunk-names=[name]-[hash]",
    "--asset-names=[name]",
    "--loader:.woff2=file",
    "--loader:.woff=empty",
    "--loader:.ttf=empty",
    "--loader:.svg=dataurl",
    "--log-level=warning",
]
