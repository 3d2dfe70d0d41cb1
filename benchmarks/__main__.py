"""`python -m benchmarks [SUITE ...]` prints the tables of docs/performance.md. Run it on an idle machine."""

import sys
import tempfile
from pathlib import Path

from benchmarks import browser, core, findings, own_lists
from benchmarks.measure import Bench

SUITES = {
    "matrix": core.matrix,
    "tree": core.tree,
    "build": core.build,
    "own-lists": own_lists.own_lists,
    "findings": findings.findings,
    "browser": browser.features,
}

if unknown := set(sys.argv[1:]) - SUITES.keys():
    sys.exit(f"No suite {', '.join(unknown)}. There are: {', '.join(SUITES)}.")
print("| Task | Seconds | Share of the baseline | Peak MB |\n|---|---:|---:|---:|")
with tempfile.TemporaryDirectory() as folder:
    bench = Bench(Path(folder))
    for name in sys.argv[1:] or SUITES:
        SUITES[name](bench)
