"""The numba flags of every kernel, and the threads that run them."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from asjp_portal.runtime import lanes
from asjp_portal.runtime.progress import LISTENER

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")

_LANES_CHECKSUM = zlib.crc32(Path(lanes.__file__).read_bytes())
_abandoned = Event()


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """numba imports its whole compiler before it loads machine code, which needs only the runtime."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        context = target_context.subtarget(refresh=lambda: rtsys.initialize(target_context))
        return super().load_overload(sig, context)


def kernel(function: F) -> F:
    """Compile a function of arrays. numba's cache watches one file, so kernels call no other module's."""
    # The cache's files bear this name, so a change to the vector type makes them stale too.
    function.__qualname__ += f"_{_LANES_CHECKSUM:x}"
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # numba found no folder to write to, so each run compiles anew
        compiled.enable_caching()
        compiled._cache = _QuickCache(function)
    return cast(F, compiled)


class per_instance(cached_property[R]):
    """On Python 3.11 `cached_property` has one lock for all instances, so only one thread could compute."""

    def __init__(self, function: Callable[[Any], R]) -> None:
        super().__init__(function)
        self.lock = nullcontext()


def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, initializer=LISTENER.set, initargs=(LISTENER.get(),))


def in_threads(function: Callable[[T], R], jobs: Iterable[T]) -> Iterator[R]:
    """Results in the order of the jobs, from as many threads as NUMBA_NUM_THREADS allows."""
    jobs = list(jobs)
    if len(jobs) < 2:
        yield from map(function, jobs)
        return
    pool = _pool(numba.config.NUMBA_NUM_THREADS)
    try:
        for result in pool.map(function, jobs):
            if _abandoned.is_set():
                raise CancelledError
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def from_both_ends(*steps: Callable[[], object]) -> None:
    """One more thread begins with the first step, and this one with the last, until they meet.

    After an error or Ctrl-C, the other thread stops at its next threaded job.
    """
    pool = _pool(1)
    try:
        futures = [pool.submit(step) for step in steps]
        for step, future in reversed([*zip(steps, futures, strict=True)]):
            if future.cancel():
                step()
            else:
                future.result()
    finally:
        _abandoned.set()
        pool.shutdown(cancel_futures=True)
        _abandoned.clear()
