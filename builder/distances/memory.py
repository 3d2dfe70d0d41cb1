"""Whether square matrices will fit in memory, known before any work is done."""

from contextlib import suppress
from pathlib import Path

import psutil

from builder.errors import UserError

_BYTES_A_CELL = 4
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def available_bytes() -> int:
    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # not in a container, or one without a limit
        available = min(available, int(_CONTAINER_LIMIT.read_text()))
    return available


def require_memory(lists: int, matrices: int) -> None:
    needed, available = lists * lists * matrices * _BYTES_A_CELL, available_bytes()
    if needed > available:
        raise UserError(
            f"The distances of {lists:,} lists need {needed / 1e9:.1f} GB of memory, and"
            f" {available / 1e9:.1f} GB is free."
            " Choose fewer with --family, --only or --one-per-language, or use the command nearest."
        )
