"""Detected lexical similarity against the experts': python -m benchmarks.similarity DATA..."""

import sys
from pathlib import Path

import asjp_portal


def report(path: Path) -> None:
    given, detected = (
        asjp_portal.load(path, items="all", cognates=each).similarity(pairs=True)["percent"]
        for each in ("given", "detect")
    )
    r, bias = given.corr(detected), (detected - given).mean()
    print(f"{path.stem:20}{len(given):7,} pairs  r {r:.3f}  bias {bias:+.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in sys.argv[1:]:
        report(Path(name))
