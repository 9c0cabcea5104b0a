"""`bvcv serve`: a preview on 127.0.0.1 that rebuilds at each save."""

import gc
import signal
import socket
import sys
import time
import traceback
from pathlib import Path

from bvcv_book.book import Book
from bvcv_book.build import Builder
from bvcv_book.faults import BookError, SetupError
from bvcv_book.interrupts import interrupt_on
from bvcv_book.live.jupyter import local_jupyter
from bvcv_book.serve.preview import HOSTS, Preview, serving
from bvcv_book.serve.watch import Watcher


def serve(root: Path, port: int) -> None:
    interrupt_on(signal.SIGTERM)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SetupError(f"cannot use port {port} ({error.strerror}): try --port") from None
    origins = [f"http://{host}:{listener.getsockname()[1]}" for host in HOSTS]
    builder = Builder(root)
    watcher = Watcher(builder)
    with listener, local_jupyter(root, origins) as kernel:
        preview = Preview(Book(root, {}), kernel)
        with serving(preview, listener):
            print(f"Serving the book at {origins[0]}/ (Ctrl+C stops)", flush=True)
            for count, _ in enumerate(watcher.changes()):
                _rebuild(builder, watcher, preview)
                # While the author reads, so that the next save reuses this one's memory.
                gc.collect()
                if count == 0:
                    # From here the collector walks only what saves have made.
                    gc.freeze()


def _rebuild(builder: Builder, watcher: Watcher, preview: Preview) -> None:
    started = time.perf_counter()
    preview.begin()
    try:
        watcher.refuse_outdated_code()
        changed = builder.build(stay_warm=True)
    # Whatever went wrong, the next save may mend it.
    except Exception as error:
        report = str(error) if isinstance(error, BookError | SetupError) else traceback.format_exc()
        preview.finish(changed=False, faults=report.split("\n"))
        print(f"{report}\nFailed; still serving the last good site.", file=sys.stderr, flush=True)
    else:
        preview.finish(changed=changed, faults=[])
        print(f"Built in {time.perf_counter() - started:.2f} s", flush=True)
