"""Progress of long steps on standard error: a bar in a terminal, a line a step in a log."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track as track_with_bar

T = TypeVar("T")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def step(description: str) -> Iterator[None]:
    """Announce work whose length is not known."""
    if sys.stderr.isatty():
        with Console(stderr=True).status(escape(description)):
            yield
    else:
        say(f"{description} ...")
        yield


def track(work: Iterable[T], description: str, total: int) -> Iterable[T]:
    if sys.stderr.isatty():
        return track_with_bar(work, escape(description), total, console=Console(stderr=True), transient=True)
    say(f"{description} ...")
    return work
