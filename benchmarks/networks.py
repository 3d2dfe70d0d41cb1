"""NeighborNet beside fastnntpy and phangorn, in fit and time: python -m benchmarks.networks DATA"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import fastnntpy
import numpy as np

import asjp_portal
from asjp_portal.findings.analysis import Analysis
from asjp_portal.trees.network import neighbor_net

SIZES = (30, 100)
GROUPS = 20
# At 100 lists it takes minutes for one matrix.
MOST_FOR_PHANGORN = 30
# Prints for each file its seconds and fit.
PHANGORN = """for (file in commandArgs(TRUE)) {
  d <- as.dist(read.table(file))
  seconds <- system.time(net <- phangorn::neighborNet(d))[["user.self"]]
  fitted <- as.matrix(cophenetic(net))[labels(d), labels(d)]
  cat(seconds, format(100 * (1 - sum((as.dist(fitted) - d)^2) / sum(d^2)), digits = 12), "\\n")
}"""


def matrices(analysis, size):
    """The first lists of the smallest groups that have so many."""
    selection = analysis.selection
    tops = [top for top in selection.classification.top_groups if top.is_genealogical]
    members = {tuple(selection.used_in(group).tolist()) for top in tops for group in top.walk()}
    large = sorted((len(each), each) for each in members if len(each) >= size)
    return [analysis.ldnd_of(np.array(each[:size])) for _, each in large[:GROUPS]]


def least_cpu(compute):
    seconds = []
    for _ in range(5):
        started = time.process_time()
        result = compute()
        seconds.append(time.process_time() - started)
    return min(seconds), result


def ours(matrix):
    seconds, network = least_cpu(partial(neighbor_net, matrix))
    return seconds, network.fit


def fastnnt(matrix, **options):
    distances, taxa = matrix.astype(float), np.arange(1, len(matrix) + 1)
    run = partial(fastnntpy.run_neighbour_net, distances, labels=[f"L{each}" for each in taxa], **options)
    seconds, network = least_cpu(run)
    fitted = np.zeros_like(distances)
    for _, weight, _, side, _ in network.get_splits_records():
        inside = np.isin(taxa, side)
        fitted += weight * (inside[:, None] != inside)
    return seconds, 100 * (1 - np.square(fitted - distances).sum() / np.square(distances).sum())


def phangorn(some):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(some))]
        for file, matrix in zip(files, some, strict=True):
            np.savetxt(file, matrix)
        printed = subprocess.run(["Rscript", "-e", PHANGORN, *files], capture_output=True, check=True).stdout
    return np.array(printed.split(), float).reshape(-1, 2)


def compare(analysis):
    fastnntpy.set_fastnnt_threads(1)
    print("| Lists | Program | Matrices | Median ms of CPU | Mean fit | Our lead: least, mean, most |")
    print("|---:|---|---:|---:|---:|---|")
    for size in SIZES:
        some = matrices(analysis, size)
        results = {
            "asjp-portal": [ours(each) for each in some],
            "fastnntpy": [fastnnt(each) for each in some],
            "fastnntpy, closest-pair": [fastnnt(each, ordering_method="closest-pair") for each in some],
            "fastnntpy, cg": [fastnnt(each, inference_method="cg") for each in some],
        }
        if size <= MOST_FOR_PHANGORN:
            results["phangorn"] = phangorn(some)
        for name, rows in results.items():
            seconds, fits = np.transpose(rows)
            lead = np.array(results["asjp-portal"])[:, 1] - fits
            print(
                f"| {size} | {name} | {len(fits)} | {1000 * np.median(seconds):.2f} | {fits.mean():.4f}"
                f" | {lead.min():+.4f}, {lead.mean():+.4f}, {lead.max():+.4f} |",
                flush=True,
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare(Analysis(asjp_portal.load(sys.argv[1]).selection))
