"""Lines and rings as short SVG path data."""

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices


def path_data(points: Floats, line: Indices, *, closed: bool) -> str:
    """In whole units. `line` numbers each point's line, in rising order."""
    rounded = np.rint(points).astype(int)
    starts = np.diff(line, prepend=-1) > 0
    steps = np.where(starts[:, None], rounded, np.diff(rounded, axis=0, prepend=0))
    moved = starts | steps.any(axis=1)
    end = "z" if closed else ""
    # A step, and the start of a line.
    forms = np.array([" %d %d", end + "M%d %dl0 0"], object)
    commands = "".join(forms[starts[moved].astype(int)].tolist()) % tuple(steps[moved].ravel().tolist())
    return commands and commands.replace("l0 0 ", "l").replace(" -", "-").removeprefix(end) + end


def straight_lines(lines: Floats) -> str:
    """From rows of x, y, x, y."""
    return path_data(lines.reshape(-1, 2), np.arange(2 * len(lines)) // 2, closed=False)
