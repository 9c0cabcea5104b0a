"""The `bvcv` command."""

import argparse
import gc
import sys
import time
from pathlib import Path

from bvcv_book.book import PDF, Book, find_root
from bvcv_book.faults import BookError, SetupError
from bvcv_book.interrupts import interruptible
lazy from bvcv_book.build import Builder
lazy from bvcv_book.check import check_book
lazy from bvcv_book.init import init_book
lazy from bvcv_book.serve import serve

MAX_SEEDS = 1000


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # A page is a tree of many small objects, which the collector would walk over and over.
    gc.set_threshold(100_000, 30, 2)
    # Where it finds this, jsonschema spends most of a second on a grammar that nothing here uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        with interruptible():
            arguments.run(arguments)
    except BookError as error:
        count = len(error.faults)
        summary = f"{count} fault{'s' if count > 1 else ''}; nothing was published."
        print(f"\n{error}\n\n{summary}", file=sys.stderr)
        return 1
    except (SetupError, OSError) as error:
        print(f"bvcv: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        # That is how a preview is meant to end.
        if arguments.run is _serve:
            return 0
        print("\nbvcv: interrupted", file=sys.stderr)
        return 130
    finally:
        # Or Python would go through all those objects once more as it exits.
        gc.freeze()
    return 0


def _build(arguments: argparse.Namespace) -> None:
    started = time.perf_counter()
    root = find_root(arguments.source)
    Builder(root).build(arguments.out, with_pdf=arguments.with_pdf)
    site = arguments.out or Book(root, {}).default_out
    made = site / PDF if arguments.with_pdf else site
    print(f"Built {made} in {time.perf_counter() - started:.1f} s")


def _check(arguments: argparse.Namespace) -> None:
    check_book(find_root(arguments.source), arguments.seeds, arguments.page)
    print("No faults.")


def _serve(arguments: argparse.Namespace) -> None:
    serve(find_root(arguments.source), arguments.port)


def _init(arguments: argparse.Namespace) -> None:
    init_book(arguments.folder)
    print(f"Copied the book to {arguments.folder}. Run `bvcv serve` there to start editing.")


def _between(low: int, high: int, text: str) -> int:
    if text.isascii() and text.isdigit() and low <= int(text) <= high:
        return int(text)
    raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("bvcv", description="Build and check the executable book.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    source = argparse.ArgumentParser(add_help=False)
    source.add_argument(
        "source",
        nargs="?",
        type=Path,
        metavar="SOURCE",
        help="the book's folder (default: this one, or the bundled book where this holds none)",
    )

    build = commands.add_parser("build", parents=[source], help="run every page and write the site")
    build.add_argument("--out", type=Path, metavar="DIR", help="default: _build/html")
    build.set_defaults(run=_build, with_pdf=False)

    serve = commands.add_parser("serve", parents=[source], help="preview, rebuilding on each save")
    serve.add_argument(
        "--port",
        type=lambda text: _between(0, 65535, text),
        default=8000,
        metavar="N",
        help="on 127.0.0.1 (default: 8000; 0 takes a free one)",
    )
    serve.set_defaults(run=_serve)

    check = commands.add_parser("check", parents=[source], help="find every fault, publish nothing")
    check.add_argument(
        "--seeds",
        type=lambda text: _between(1, MAX_SEEDS, text),
        default=0,
        metavar="N",
        help="also re-run each page's claims under N other seeds",
    )
    check.add_argument(
        "--page",
        action="append",
        default=[],
        metavar="NAME",
        help="try the other seeds on this page alone, such as u-curve (may be repeated)",
    )
    check.set_defaults(run=_check)

    pdf = commands.add_parser(
        "pdf", parents=[source], help="build the site and the book as one PDF"
    )
    pdf.add_argument("--out", type=Path, metavar="DIR", help="default: _build/html")
    pdf.set_defaults(run=_build, with_pdf=True)

    init = commands.add_parser("init", help="copy the book's source into an empty folder")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.set_defaults(run=_init)
    return parser
