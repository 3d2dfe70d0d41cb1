"""The main paths and the largest inputs, in rounds that each begin with the baseline."""

import os
import shutil
from statistics import median

from benchmarks.inputs import synthetic
from benchmarks.measure import SHARED, V20, WALS, timed

ROUNDS = int(os.environ.get("ROUNDS", "3"))


def main_paths(bench):
    folder = bench.folder
    # These warm numba's cache.
    timed("-m", "asjp_portal", "distances", V20, "--out", folder / "m.npy")
    for command, out, *more in (
        ("build", "site", "--typology", WALS),
        ("distances", "p.npy", "--measure", "pmi"),
    ):
        timed("-m", "asjp_portal", command, V20, "--family", "Indo-European", "--out", folder / out, *more)
    cases = {
        "`distances`, v20, to .npy": (3, "distances", V20, "--out", folder / "m.npy"),
        "`build`, v20 with WALS": (1, "build", V20, "--typology", WALS, "--out", folder / "site"),
        "`distances --measure pmi`, v20": (
            1,
            "distances",
            V20,
            "--measure",
            "pmi",
            "--out",
            folder / "p.npy",
        ),
    }
    again = {
        "A second `compare`, v20": (3, "compare", V20, "ENGLISH", "DUTCH"),
        "A second `nearest`, v20": (3, "nearest", "ENGLISH", "--among", V20, "--out", folder / "n.csv"),
    }
    _interleaved(bench, cases, again, ROUNDS)


def odd_shapes(bench):
    shapes = {"30 lists of 5,000 items": (30, 30, 5000), "2,000 families of one list": (2000, 1)}
    _interleaved(
        bench, {f"`build`, {name}": _build(bench, *shape) for name, shape in shapes.items()}, {}, ROUNDS
    )


def largest(bench):
    _interleaved(bench, {"`build`, 30,000 lists": _build(bench, 30_000)}, {}, 1)


def _build(bench, *shape):
    return 1, "build", *synthetic(bench.folder, *shape), "--out", bench.folder / "site"


def _interleaved(bench, cases, again, rounds):
    """A case is its runs a round, and a command. Those of `again` follow a run that fills the cache."""
    found = {}
    for _ in range(rounds):
        baseline, peak = timed(SHARED / "tools" / "baseline_ldnd.py", V20, bench.folder / "baseline.npz")
        found.setdefault("Baseline, v20", []).append((baseline, 1, peak))
        for label, (runs, *arguments) in (cases | again).items():
            bench.forget_results()
            shutil.rmtree(bench.folder / "site", ignore_errors=True)
            if label in again:
                timed("-m", "asjp_portal", *arguments)
            for _ in range(runs):
                # An earlier result would be read back, to see whether it may be replaced.
                for old in bench.folder.glob("*.npy"):
                    old.unlink()
                seconds, peak = timed("-m", "asjp_portal", *arguments)
                found.setdefault(label, []).append((seconds, seconds / baseline, peak))
    print("| Task | Seconds | Share of the baseline | Peak MB |\n|---|---:|---:|---:|")
    for label, runs in found.items():
        seconds, share, peak = map(median, zip(*runs, strict=True))
        print(f"| {label} | {seconds:.3g} | {share:.3g} | {peak:.0f} |", flush=True)
