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

# Each worker comes to hold its own copy of the objects that it touches.
_MOST_WORKERS = 8
_jobs: Sequence[Callable[[], Any]] = ()


def in_processes(jobs: Sequence[Callable[[], R]], description: str, *, is_small: bool) -> list[R]:
    """Workers are forked, so jobs are not pickled and must change nothing.

    Only Linux forks safely. Elsewhere, and for small work, the jobs run here, one after another.
    """
    workers = min(numba.config.NUMBA_NUM_THREADS, _MOST_WORKERS)
    if workers < 2 or is_small or sys.platform != "linux":
        return [job() for job in progress.track(jobs, description, len(jobs))]
    pool = ProcessPoolExecutor(workers, get_context("fork"), _begin_worker, (jobs,))
    try:
        return list(progress.track(pool.map(_run, range(len(jobs))), description, len(jobs)))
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


def _run(number: int) -> Any:
    return _jobs[number]()
