"""Listing, fingerprinting, replacing and copying files. It needs the standard library alone."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

_NEVER_READ = {"__pycache__", "node_modules", "_build"}
# With its machinery and lock files, so that a copy builds and deploys with nothing else installed.
_PROJECT = """
    _config.yml _toc.yml lessons_src bvcv_snippets book binder docs README.md .python-version
    Makefile pyproject.toml hatch_build.py requirements/lock.txt .gitignore .gitattributes
    .github/workflows/book.yml .github/actions
"""


def digest(*parts: object) -> str:
    """A short fingerprint of plain data."""
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def content_digest(path: Path) -> str | None:
    """The fingerprint of a file's bytes or a folder's names; None where there is neither."""
    try:
        if path.is_dir():
            return digest(sorted(entry.name for entry in path.iterdir() if is_source(entry.name)))
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:20]
    except OSError:
        return None


def is_source(name: str) -> bool:
    """False for hidden files, editors' backups, and folders that tools fill."""
    return not (name.startswith((".", "#")) or name.endswith("~") or name in _NEVER_READ)


def source_files(folder: Path) -> Iterator[Path]:
    """The authored files below `folder`, in a fixed order."""
    for parent, folders, names in folder.walk():
        folders[:] = sorted(filter(is_source, folders))
        yield from (parent / name for name in sorted(names) if is_source(name))


def tree_digest(folder: Path) -> str:
    files = source_files(folder)
    return digest({path.relative_to(folder).as_posix(): content_digest(path) for path in files})


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that an interruption leaves the old file or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(".bvcv-partial")
    partial.write_bytes(content)
    partial.replace(path)


def copy_project(source: Path, target: Path) -> None:
    for part in (source / name for name in _PROJECT.split()):
        for path in [part] if part.is_file() else source_files(part):
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # Not its permissions: an installation's files may be read-only.
            shutil.copyfile(path, copy)
