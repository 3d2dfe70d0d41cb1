"""Python's garbage collector, set for our runs."""

import atexit
import gc
from functools import cache


@cache
def collect_rarely() -> None:
    """Most objects live to the end of a run, and the usual thresholds would scan them again and again."""
    gc.set_threshold(200_000, 50, 50)
    atexit.register(gc.freeze)
