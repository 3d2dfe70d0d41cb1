"""Progress of long steps on standard error: a bar in a terminal, a line a step in a log."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track as track_with_bar

T = TypeVar("T")


def say(message: str) -> None:
    # One write, so that two threads cannot share a line.
    print(f"{message}\n", end="", file=sys.stderr, flush=True)


def _can_draw() -> bool:
    """The one line of a terminal belongs to the main thread."""
    return sys.stderr.isatty() and threading.current_thread() is threading.main_thread()


@contextmanager
def step(description: str) -> Iterator[None]:
    """Announce work whose length is not known."""
    if _can_draw():
        with Console(stderr=True).status(escape(description)):
            yield
    else:
        say(f"{description} ...")
        yield


def track(work: Iterable[T], description: str, total: int) -> Iterable[T]:
    if _can_draw():
        return track_with_bar(work, escape(description), total, console=Console(stderr=True), transient=True)
    say(f"{description} ...")
    return work
