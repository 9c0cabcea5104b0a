"""Making sure that Ctrl+C ends a command.

Python drops an exception that is raised in a finalizer, and a Cython module drops any that is
raised while it loads. Every build runs both, so an interrupt that is thrown away is sent again.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ENDED = threading.Event()


class _Interrupt(KeyboardInterrupt):
    def __del__(self) -> None:
        if not _ENDED.is_set():
            threading.Timer(0.05, os.kill, (os.getpid(), *self.args)).start()


def interrupt_on(number: signal.Signals) -> None:
    """Have this signal raise KeyboardInterrupt, unless the command was started to ignore it."""
    if signal.getsignal(number) is not signal.SIG_IGN:
        signal.signal(number, _raise)


@contextmanager
def interruptible() -> Iterator[None]:
    """Only an interrupt that comes out of this block counts as heard."""
    interrupt_on(signal.SIGINT)
    sys.unraisablehook = _report_others
    try:
        yield
    finally:
        _ENDED.set()


def _raise(number: int, _: object) -> None:
    raise _Interrupt(number)


def _report_others(lost: sys.UnraisableHookArgs) -> None:
    if lost.exc_type is not _Interrupt:
        sys.__unraisablehook__(lost)
