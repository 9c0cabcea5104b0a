"""Running jobs side by side, each in a process that can be stopped."""

import multiprocessing
import os
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from typing import Any

from bvcv_book.run.job import Job, Outcome, Problem
lazy from bvcv_book.run.kernel import serve

_START_SECONDS = 300
_WARM = "bvcv_book.run.warm"
# With one thread and one hash seed, sums add up and sets list in the same order every time.
KERNEL_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


def warm_up(preload: Iterable[str]) -> Any:
    """Start importing the libraries in the process that kernels are forked from.

    The book's own modules are never imported there, so every kernel reads them afresh.
    """
    os.environ.update(KERNEL_ENVIRONMENT)
    if (
        os.environ.get("BVCV_NO_FORK")
        or "forkserver" not in multiprocessing.get_all_start_methods()
    ):
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bvcv_book.cli", "bvcv_book.run.kernel", *preload, _WARM])
    forkserver.ensure_running()
    return context


@contextmanager
def running(jobs: list[Job]) -> Iterator[dict[Future[Outcome], Job]]:
    """Starts the jobs, in order. Leaving the block stops any that have not finished."""
    stopping = threading.Event()
    context = warm_up(jobs[0].preload) if jobs else None
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as shared,
        ThreadPoolExecutor(os.process_cpu_count()) as threads,
    ):
        try:
            yield {threads.submit(_run, job, context, stopping, shared): job for job in jobs}
        finally:
            stopping.set()
            threads.shutdown(cancel_futures=True)


def _kernel_main(job: Job, pipe: Connection, shared: str) -> None:
    # Naming `serve` as the process's target would load the kernel in the parent too.
    serve(job, pipe, shared)


def _run(job: Job, context: Any, stopping: threading.Event, shared: str) -> Outcome:
    outcome = Outcome()
    receiver, sender = context.Pipe(duplex=False)
    with receiver:
        process = context.Process(target=_kernel_main, args=(job, sender, shared))
        process.start()
        sender.close()
        try:
            _receive(receiver, _START_SECONDS, stopping)
            started = time.perf_counter()
            for _ in job.steps:
                result, problems, outcome.reads, writes = _receive(receiver, job.timeout, stopping)
                outcome.writes = dict.fromkeys(writes, len(outcome.results)) | outcome.writes
                outcome.results.append(result)
                outcome.problems += problems
            outcome.seconds = time.perf_counter() - started
        except TimeoutError:
            cause = f"timed out: still running after the limit of {job.timeout:g} s"
            outcome.problems.append(Problem(len(outcome.results), 0, cause))
        except EOFError, ConnectionError:
            process.join(5)
            cause = f"the kernel died here, with exit status {process.exitcode}"
            outcome.problems.append(Problem(len(outcome.results), 0, cause))
        finally:
            process.kill()
            process.join()
            process.close()
    return outcome


def _receive(pipe: Connection, seconds: float, stopping: threading.Event) -> Any:
    deadline = time.monotonic() + seconds
    while not pipe.poll(0.1):
        if stopping.is_set() or time.monotonic() > deadline:
            raise TimeoutError
    return pipe.recv()
