"""Whether square matrices will fit in memory, known before any work is done."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

from asjp_portal.runtime.errors import UserError

_BYTES_A_CELL = 4
_NOT_WORTH_ASKING = 10_000
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def available_bytes() -> int:
    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # not in a container, or one without a limit
        available = min(available, int(_CONTAINER_LIMIT.read_text()))
    if sys.platform == "linux":  # ulimit -v and -d, as on clusters
        process = psutil.Process()
        taken = process.memory_info()
        for kind, used in (psutil.RLIMIT_AS, taken.vms), (psutil.RLIMIT_DATA, taken.data):
            limit, _ = process.rlimit(kind)
            if limit != psutil.RLIM_INFINITY:
                available = min(available, max(limit - used, 0))
    return available


def require_memory(lists: int, matrices: float) -> None:
    needed = lists * lists * matrices * _BYTES_A_CELL
    if needed > _NOT_WORTH_ASKING and needed > (available := available_bytes()):
        raise UserError(
            f"The distances of {lists:,} lists need {needed / 1e9:.1f} GB of memory, and"
            f" {available / 1e9:.1f} GB is free."
            " Choose fewer with --family, --only or --one-per-language, or use the command nearest."
        )
