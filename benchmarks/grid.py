"""Every command on every input."""

import shutil

from asjp_portal.formats.sources import read_selection
from asjp_portal.settings import Settings
from benchmarks.inputs import INPUTS
from benchmarks.measure import REPOSITORY, timed

COMMANDS = "check", "convert", "compare", "nearest", "distances", "tree", "train-pmi", "findings", "build"


def _arguments(command, data, out):
    if command == "compare":
        selection = read_selection(str(data), Settings())
        return data, *selection.ids(selection.used[[0, -1]])
    if command == "nearest":
        return REPOSITORY / "data" / "starter.csv", "--among", data, "--out", out / "nearest.csv"
    name = {"convert": "lists.txt", "distances": "m.npy", "tree": "t.nwk", "train-pmi": "pmi.csv"}
    return (data,) if command == "check" else (data, "--out", out / name.get(command, command))


def grid(bench):
    """Seconds and peak MB. The first input is run twice, so that numba's cache is warm."""
    out = bench.folder / "grid"
    print(f"\n| Input | {' | '.join(f'`{each}`' for each in COMMANDS)} |\n|---|{'---:|' * len(COMMANDS)}")
    for name, prepare in INPUTS.items():
        data, *options = prepare(bench.folder)
        cells = []
        for command in COMMANDS:
            arguments = "-m", "asjp_portal", command, *_arguments(command, data, out), *options
            for _ in range(2 if name == next(iter(INPUTS)) else 1):
                bench.forget_results()
                # `check` fails on the stray symbols that real data has.
                seconds, peak = timed(*arguments, expected_error="did not pass the check")
                shutil.rmtree(out, ignore_errors=True)
            cells.append(f"{seconds:.{int(seconds < 10)}f} s, {peak:,.0f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
