"""The numba flags of every kernel, and the threads that run them."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any, TypeVar, cast

import numba

from builder import lanes

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")

_LANES_CHECKSUM = zlib.crc32(Path(lanes.__file__).read_bytes())
_sharing_cores, _abandoned = Event(), Event()


def kernel(function: F) -> F:
    """Compile a function of arrays. numba's cache watches one file, so kernels call no other module's."""
    # The cache's files bear this name, so a change to the vector type makes them stale too.
    function.__qualname__ += f"_{_LANES_CHECKSUM:x}"
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # numba found no folder to write to, so each run compiles anew
        compiled.enable_caching()
    return cast(F, compiled)


def in_threads(function: Callable[[T], R], jobs: Iterable[T]) -> Iterator[R]:
    """Results in the order of the jobs, from as many threads as NUMBA_NUM_THREADS allows."""
    pool = ThreadPoolExecutor(max(numba.config.NUMBA_NUM_THREADS - _sharing_cores.is_set(), 1))
    try:
        for result in pool.map(function, jobs):
            if _abandoned.is_set():
                raise CancelledError
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def in_background() -> Iterator[ThreadPoolExecutor]:
    """Two more threads, whose jobs leave a core to the caller.

    On leaving, as after Ctrl-C, their work stops at its next threaded job.
    """
    pool = ThreadPoolExecutor(2)
    _sharing_cores.set()
    try:
        yield pool
    finally:
        _abandoned.set()
        pool.shutdown(cancel_futures=True)
        _abandoned.clear()
        _sharing_cores.clear()
