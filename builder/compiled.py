"""The numba flags of every kernel, and the threads that run them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")

_abandoned = Event()


def kernel(function: F) -> F:
    """Compile a function of arrays. numba's cache watches one file, so kernels call no other module's."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def in_threads(function: Callable[[T], R], jobs: Iterable[T]) -> Iterator[R]:
    """Results in the order of the jobs, from as many threads as NUMBA_NUM_THREADS allows."""
    pool = ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)
    try:
        for result in pool.map(function, jobs):
            if _abandoned.is_set():
                raise CancelledError
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_background() -> Iterator[ThreadPoolExecutor]:
    """Two more threads. On leaving, as after Ctrl-C, their work stops at its next threaded job."""
    pool = ThreadPoolExecutor(2)
    try:
        yield pool
    finally:
        _abandoned.set()
        pool.shutdown(cancel_futures=True)
        _abandoned.clear()


@contextmanager
def numba_starting() -> Iterator[None]:
    """A first kernel takes a third of a second to load, part of which can pass while files are unpacked."""
    with ThreadPoolExecutor(1) as background:
        background.submit(_nothing)
        yield


@kernel
def _nothing() -> None:
    pass
