"""Word of long steps, which goes nowhere unless the caller has asked for it."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Listener:
    """Hears everything, and shows nothing."""

    def say(self, message: str) -> None:
        pass

    def step(self, description: str) -> AbstractContextManager[object]:
        return nullcontext()

    def track(self, work: Iterable[T], description: str, total: int) -> Iterable[T]:
        return work


_SILENCE = Listener()
LISTENER = ContextVar("listener", default=_SILENCE)


@contextmanager
def told_to(listener: Listener | None) -> Iterator[None]:
    """None changes nothing."""
    token = LISTENER.set(listener or LISTENER.get())
    try:
        yield
    finally:
        LISTENER.reset(token)


def say(message: str) -> None:
    LISTENER.get().say(message)


def step(description: str) -> AbstractContextManager[object]:
    """Announce work whose length is not known."""
    return LISTENER.get().step(description)


def track(work: Iterable[T], description: str, total: int) -> Iterable[T]:
    return LISTENER.get().track(work, description, total)
