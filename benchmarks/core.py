"""Matrices and trees."""

import time

import numpy as np

from benchmarks.inputs import synthetic
from benchmarks.measure import REPOSITORY, V20, WALS, timed


def matrix(bench):
    out = bench.folder / "m.npy"
    timed("-m", "asjp_portal", "distances", V20, "--out", out)  # warms numba's cache
    runs = bench.command("`distances`, v20, to .npy", "distances", V20, "--out", out, repeat=9)
    bench.remark(f"nine runs, from {runs[0][0]:.1f} to {runs[-1][0]:.1f} s")
    with np.load(bench.folder / "baseline.npz") as baseline:
        assert list(baseline["ids"]) == out.with_suffix(".ids.txt").read_text().splitlines()
        difference = np.abs(baseline["ldnd"] - np.load(out)).max()
        bench.remark(f"largest difference from the baseline: {difference:.1e}")
    bench.command("`distances`, v20, to .csv", "distances", V20, "--out", bench.folder / "m.csv")
    (bench.folder / "m.csv").unlink()
    bench.command("`countries`, v20", "countries", V20, "--out", bench.folder / "countries.csv")


def tree(bench):
    import anjl

    from asjp_portal.trees.joining import neighbour_joining

    timed("-m", "asjp_portal", "tree", REPOSITORY / "data" / "starter.csv", "--out", bench.folder / "t.nwk")
    bench.command("`tree`, v20", "tree", V20, "--out", bench.folder / "t.nwk")
    with np.load(bench.folder / "baseline.npz") as baseline:
        world = baseline["ldnd"]
    for label, join in (
        ("World NJ alone, with rooting", neighbour_joining),
        ("`anjl.dynamic_nj`", anjl.dynamic_nj),
    ):
        join(world[:20, :20].copy())
        runs = []
        for _ in range(3):
            started = time.perf_counter()
            join(world)
            runs.append(time.perf_counter() - started)
        bench.report(label, sorted(runs)[1])


def growth(bench):
    for count in 3_000, 10_000, 30_000:
        data = synthetic(bench.folder, count)
        bench.command(f"`tree`, {count:,} synthetic lists", "tree", *data, "--out", bench.folder / "t.nwk")


def measures(bench):
    """Each is first run on a smaller family, which warms numba's cache."""
    for label, name, *options in (
        ("`distances --pairs`", "p.csv", "--pairs"),
        ("`distances`, to NEXUS", "d.nex"),
        ("`distances --measure pmi`", "d.npy", "--measure", "pmi"),
        ("`distances --measure combined`", "d.npy", "--measure", "combined", "--typology", WALS),
        ("`tree`, with support", "t.nwk"),
        ("`tree --method best`, with support", "t.nwk", "--method", "best"),
    ):
        arguments = "tree" if name == "t.nwk" else "distances", V20, *options, "--out", bench.folder / name
        timed("-m", "asjp_portal", *arguments, "--family", "Indo-European")
        bench.command(f"{label}, Austronesian", *arguments, "--family", "Austronesian")
