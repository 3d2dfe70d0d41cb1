"""The world matrix, the world tree and the build."""

import time

import numpy as np

from benchmarks.measure import REPOSITORY, SHARED, V20, timed


def matrix(bench):
    out = bench.folder / "m.npy"
    timed("-m", "builder", "distances", V20, "--out", out)  # warms numba's cache
    bench.command("`distances`, v20, to .npy", "distances", V20, "--out", out, repeat=3)
    with np.load(bench.folder / "baseline.npz") as baseline:
        assert list(baseline["ids"]) == out.with_suffix(".ids.txt").read_text().splitlines()
        difference = np.abs(baseline["ldnd"] - np.load(out)).max()
        bench.remark(f"largest difference from the baseline: {difference:.1e}")
    bench.command("`distances`, v20, to .csv", "distances", V20, "--out", bench.folder / "m.csv")
    (bench.folder / "m.csv").unlink()


def tree(bench):
    import anjl

    from builder.trees.neighbour_joining import neighbour_joining

    timed("-m", "builder", "tree", REPOSITORY / "data" / "starter.csv", "--out", bench.folder / "t.nwk")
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


def build(bench):
    site = bench.folder / "site"
    bench.command("`--help`", "--help", repeat=5)
    fresh = str(bench.folder / "numba")
    bench.command("`build`, starter set, very first run", "build", "--out", site, NUMBA_CACHE_DIR=fresh)
    timed("-m", "builder", "build", "--out", site)
    bench.command("`build`, starter set", "build", "--out", site, repeat=3)
    bench.command(
        "`mkdocs build`, starter set", "build", "-d", site, module="mkdocs", cwd=REPOSITORY, repeat=3
    )
    bench.command(
        "`build`, v12", "build", SHARED / "data" / "asjp-v12-lists.txt", "--out", bench.folder / "v12"
    )
    sizes = [path.stat().st_size for path in bench.v20_site.rglob("*") if path.is_file()]
    bench.remark(f"{sum(sizes) / 1e6:.0f} MB in {len(sizes):,} files, the largest {max(sizes) / 1e6:.0f} MB")
