"""Copying a finished site to its place, touching only files that a build wrote."""

import filecmp
import json
import shutil
from contextlib import suppress
from pathlib import Path

from bvcv_book.faults import SetupError
from bvcv_book.files import write_whole

MANIFEST = ".bvcv-files.json"


def copy_if_changed(source: Path, target: Path) -> bool:
    if target.is_file() and filecmp.cmp(source, target):
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(".bvcv-partial")
    shutil.copy2(source, partial)
    partial.replace(target)
    return True


def publish(staged: Path, out: Path, *, owns_folder: bool) -> bool:
    """Make `out` match `staged`, and say whether it changed. It is readable at every moment."""
    new = _listing(staged)
    old = _listing(out) if owns_folder else _manifest(out)
    foreign = sorted(name for name in new - old if (out / name).exists())
    if foreign:
        raise SetupError(
            f"{out} holds {foreign[0]}, which no build wrote and this one would replace. "
            "Choose another --out, or move that file."
        )
    _write_manifest(out, old | new)
    # A page goes in after all that it links to, and nothing goes out until no page needs it.
    pages_last = sorted(new, key=lambda name: name.endswith(".html"))
    copied = [copy_if_changed(staged / name, out / name) for name in pages_last]
    for name in old - new:
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()
    _write_manifest(out, new)
    return any(copied) or old != new


def _listing(folder: Path) -> set[str]:
    files = set()
    for parent, _, names in folder.walk():
        prefix = "".join(f"{part}/" for part in parent.relative_to(folder).parts)
        files |= {prefix + name for name in names}
    return files - {MANIFEST, ".buildinfo"}


def _manifest(out: Path) -> set[str]:
    try:
        names = json.loads((out / MANIFEST).read_bytes())
    except OSError, ValueError:
        return set()
    return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}


def _write_manifest(out: Path, names: set[str]) -> None:
    write_whole(out / MANIFEST, json.dumps(sorted(names), indent=0).encode())
