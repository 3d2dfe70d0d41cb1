"""Python work on every core, which threads cannot give."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

import numba

from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError

R = TypeVar("R")

# Fewer are done before workers have loaded their kernels and templates.
_FEWEST_JOBS = 400
_BATCHES = 200
# Each worker comes to hold its own copy of the objects that it touches.
_MOST_WORKERS = 8
_jobs: Sequence[Callable[[], Any]] = ()


def in_processes(jobs: Sequence[Callable[[], R]], description: str) -> list[R]:
    """The results in no set order. Workers are forked, so jobs are not pickled and must change nothing.

    Only Linux forks safely. Elsewhere the jobs run here, one after another.
    """
    workers = min(numba.config.NUMBA_NUM_THREADS, _MOST_WORKERS)
    if workers < 2 or len(jobs) < _FEWEST_JOBS or sys.platform != "linux":
        return [job() for job in progress.track(jobs, description, len(jobs))]
    pool = ProcessPoolExecutor(workers, get_context("fork"), _begin_worker, (jobs,))
    try:
        batches = progress.track(pool.map(_run_batch, range(_BATCHES)), description, _BATCHES)
        return [result for batch in batches for result in batch]
    except BrokenExecutor as error:
        raise UserError("A worker was killed. If memory is short, set NUMBA_NUM_THREADS=1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin_worker(jobs: Sequence[Callable[[], Any]]) -> None:
    global _jobs
    _jobs = jobs
    progress.LISTENER.set(progress.Listener())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_batch(number: int) -> list[Any]:
    """Taking every so-manyth job spreads the large ones."""
    return [job() for job in _jobs[number::_BATCHES]]
