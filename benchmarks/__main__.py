"""`python -m benchmarks [SUITE ...]` prints the tables of docs/performance.md. Run it on an idle machine."""

import sys
import tempfile
from pathlib import Path

from benchmarks import browser, building, classification, core, findings, grid, own_lists, paths
from benchmarks.measure import Bench

SUITES = {
    "paths": paths.main_paths,
    "shapes": paths.odd_shapes,
    "largest": paths.largest,
    "matrix": core.matrix,
    "tree": core.tree,
    "growth": core.growth,
    "measures": core.measures,
    "own-lists": own_lists.own_lists,
    "classify": classification.speed,
    "findings": findings.findings,
    "build": building.build,
    "serve": building.serve,
    "browser": browser.features,
    "grid": grid.grid,
}

if unknown := set(sys.argv[1:]) - SUITES.keys():
    sys.exit(f"No suite {', '.join(unknown)}. There are: {', '.join(SUITES)}.")
with tempfile.TemporaryDirectory() as folder:
    bench = Bench(Path(folder))
    for name in sys.argv[1:] or SUITES:
        SUITES[name](bench)
