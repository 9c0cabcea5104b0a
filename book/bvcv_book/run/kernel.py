"""A page's kernel: IPython in a process of its own, which reports each step down a pipe."""

import ast
import atexit
import gc
import io
import math
import multiprocessing
import numbers
import os
import re
import signal
import sys
import tempfile
import threading
import traceback
import warnings
from base64 import b64encode
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from bvcv_book.run.imports import remember_missing_modules
from bvcv_book.run.job import Job, Problem, Step
from bvcv_book.run.reads import Reads
from bvcv_book.run.shell import new_shell
lazy from bvcv_book.run.drawing import svg

MAX_PRINTED_CHARACTERS = 200_000

# Importing libraries and drawing figures make many objects that last. Only kernels import this.
gc.set_threshold(20_000)
# Or the process that they are forked from would walk them all as it exits, holding stdout open.
atexit.register(gc.freeze)


class Kernel:
    def __init__(self, job: Job, shared: str) -> None:
        self.job = job
        self.reads = Reads(job.root, Path(shared))
        scratch = tempfile.mkdtemp(dir=shared)
        self.outputs: list[dict[str, Any]] = []
        self.problems: list[Problem] = []
        self.step = 0
        self.has_raised = False
        self.printed = 0
        self.steps_by_filename: dict[str, int] = {}
        # Starting a shell takes longer than most proofs do.
        if any(step.kind != "proof" for step in job.steps):
            self.shell = new_shell(self, scratch)
        elif hasattr(os, "nice"):
            # Sphinx is writing meanwhile, and has more to do than the proofs.
            os.nice(5)
        # Output from C code and child processes arrives on the file descriptors.
        self.descriptors = {name: Path(scratch, name).open("w+b", 0) for name in _STREAMS}  # noqa: SIM115
        for name, file in self.descriptors.items():
            os.dup2(file.fileno(), _STREAMS[name])
            setattr(sys, name, _Stream(self, name))
        _show_warnings(self)
        self.random_state = _global_random_state()

    def run(self, index: int, step: Step) -> Any:
        self.step, self.outputs, self.problems, self.printed = index, [], [], 0
        value = getattr(self, f"_{step.kind}")(step.source)
        for name, file in self.descriptors.items():
            file.seek(0)
            self.write(name, file.read(MAX_PRINTED_CHARACTERS + 1).decode(errors="replace"))
            file.seek(0)
            file.truncate()
        before, self.random_state = self.random_state, _global_random_state()
        if self.random_state != before:
            self.report(
                "this uses NumPy's global random state: draw from np.random.RandomState(SEED), "
                "and give estimators and splitters a random_state"
            )
        return value if step.kind == "value" else self.outputs

    def _cell(self, source: str) -> None:
        # IPython drops leading blank lines; a comment in their place keeps the line numbers.
        self.shell.run_cell(re.sub(r"\A\n", "#\n", source) if source.strip() else "", True)

    def _claims(self, source: str) -> None:
        """One statement at a time, so that a false claim does not hide the next."""
        filename = self.name_code(f"<claims {self.step}>")
        try:
            statements = ast.parse(source, filename).body
        except SyntaxError as error:
            return self.report_error(error)
        for statement in statements:
            try:
                code = compile(ast.Module([statement], []), filename, "exec", optimize=0)
                exec(code, self.shell.user_ns)
            except AssertionError as error:
                self.report(f"false claim: {error}", traceback.extract_tb(error.__traceback__))
            except Exception as error:
                self.report_error(error)

    def _proof(self, source: str) -> None:
        try:
            exec(source, {})
        except Exception as error:
            self.report_error(error)

    def _value(self, expression: str) -> Any:
        try:
            value = eval(expression, self.shell.user_ns)
        except Exception as error:
            return self.report_error(error, f"{{eval}}`{expression}` failed: ")
        if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
            value = value.item()
        if isinstance(value, str) and value.strip() and not _NOT_FINITE.search(value):
            return str(value)
        if isinstance(value, numbers.Integral) and not isinstance(value, bool):
            return int(value)
        if isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value):
            return float(value)
        shown = " ".join(repr(value).split())[:60]
        self.report(f"{{eval}}`{expression}` gives {shown}, which is not a finite number or text")

    def name_code(self, filename: str) -> str:
        self.steps_by_filename[filename] = self.step
        return filename

    def write(self, name: str, text: str) -> None:
        self.printed += len(text)
        if self.printed > MAX_PRINTED_CHARACTERS:
            if self.printed - len(text) <= MAX_PRINTED_CHARACTERS:
                self.report(f"this cell prints more than {MAX_PRINTED_CHARACTERS:,} characters")
        elif name == "stderr":
            if text.strip():
                self.report(f"written to stderr: {text.strip()}", traceback.extract_stack())
        elif self.outputs and self.outputs[-1]["output_type"] == "stream":
            self.outputs[-1]["text"] += text
        elif text:
            self.outputs.append({"output_type": "stream", "name": name, "text": text})

    def display(self, data: dict[str, Any], metadata: dict[str, Any] | None) -> None:
        data = {k: b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}
        self.outputs.append(
            {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        )

    def draw(self, figure: Figure) -> dict[str, str]:
        return (
            {"image/svg+xml": svg(figure)}
            if self.job.draw and (figure.axes or figure.lines)
            else {}
        )

    def report_error(self, error: BaseException, context: str = "") -> None:
        # After one error, names that its cell never reached are missing everywhere below.
        if not (self.has_raised and isinstance(error, NameError)):
            frames = traceback.extract_tb(error.__traceback__)
            if any(frame.name in ("draw_wrapper", "flush_figures") for frame in frames):
                context = "the figure failed to draw: "
            message = str(error)
            if isinstance(error, SyntaxError):
                frames.append(traceback.FrameSummary(error.filename or "", error.lineno, ""))
                message = error.msg
            self.report(f"{context}{type(error).__name__}: {message}", frames)
        self.has_raised |= self.job.steps[self.step].kind in ("cell", "claims")

    def report(self, cause: str, frames: traceback.StackSummary | None = None) -> None:
        """Blame this step's deepest line in `frames`, and name any module of the book below it."""
        offset, origin = 0, ""
        for frame in frames or []:
            path = Path(frame.filename)
            if self.steps_by_filename.get(frame.filename) == self.step:
                offset, origin = (frame.lineno or 1) - 1, ""
            elif path.is_relative_to(self.job.root) and self.reads.is_authored(path):
                name = path.relative_to(self.job.root).as_posix()
                origin = (
                    origin
                    if re.search("bvcv_(book|kit)/", name)
                    else f" (in {name}:{frame.lineno})"
                )
        self.problems.append(Problem(self.step, offset, cause.strip()[:1000] + origin))


_STREAMS = {"stdout": 1, "stderr": 2}
_NOT_FINITE = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, kernel: Kernel, name: str) -> None:
        self._kernel, self._name = kernel, name

    def write(self, text: str) -> int:
        self._kernel.write(self._name, text)
        return len(text)


def _show_warnings(kernel: Kernel) -> None:
    """Python's default filters, whatever PYTHONWARNINGS says."""

    def show(message: Warning | str, category: type[Warning], *where: Any) -> None:
        if not str(message).startswith("To exit:"):
            kernel.report(f"{category.__name__}: {message}", traceback.extract_stack())

    warnings.resetwarnings()
    for quiet in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
        warnings.simplefilter("ignore", quiet)
    warnings.filterwarnings("default", category=DeprecationWarning, module="__main__|bvcv_")
    warnings.showwarning = show  # type: ignore[assignment]


def _global_random_state() -> object:
    _, key, *position = np.random.get_state()
    return np.asarray(key).tobytes(), position


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def serve(job: Job, pipe: Connection, shared: str) -> None:
    """Send None when ready, then `(result, problems, reads, writes)` for each step.

    `shared` is a temporary folder that lasts for one build.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for module in job.preload:
        with suppress(ImportError):
            import_module(module)
    # The collector would otherwise walk the libraries' objects, and so copy their shared memory.
    gc.freeze()
    os.chdir(job.folder)
    # The book's own package wins over an installed one.
    sys.path[:0] = [str(job.folder), str(job.root)]
    kernel = Kernel(job, shared)
    kernel.reads.start()
    remember_missing_modules()
    pipe.send(None)
    for index, step in enumerate(job.steps):
        result = kernel.run(index, step)
        pipe.send((result, kernel.problems, kernel.reads.seen, kernel.reads.changed))
