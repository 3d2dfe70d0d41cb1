"""What only a program may do, and no library: write to the terminal, and tune the whole process."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TypeVar

from asjp_portal.runtime.progress import Listener

T = TypeVar("T")


class Terminal(Listener):
    """Progress on standard error: a bar in a terminal, a line a step in a log."""

    def say(self, message: str) -> None:
        # One write, so that two threads cannot share a line.
        print(f"{message}\n", end="", file=sys.stderr, flush=True)

    def step(self, description: str) -> AbstractContextManager[object]:
        if not _can_draw():
            self.say(f"{description} ...")
            return nullcontext()
        from rich.console import Console
        from rich.text import Text

        return Console(stderr=True).status(Text(description))

    def track(self, work: Iterable[T], description: str, total: int) -> Iterable[T]:
        if not _can_draw():
            self.say(f"{description} ...")
            return work
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        return track(work, escape(description), total, console=Console(stderr=True), transient=True)


def _can_draw() -> bool:
    """The one line of a terminal belongs to the main thread."""
    return sys.stderr.isatty() and threading.current_thread() is threading.main_thread()


@cache
def tune_process() -> None:
    # Work is spread over our own threads, so BLAS need not start any.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most objects live to the end of a run, and the usual thresholds would scan them again and again.
    gc.set_threshold(200_000, 50, 50)
    atexit.register(gc.freeze)
