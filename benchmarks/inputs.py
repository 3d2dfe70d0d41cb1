"""Inputs of other sizes and shapes than v20."""

import numpy as np

from benchmarks.measure import SHARED, V20, timed
from builder.exports.tables import write_table
from builder.wordlists.asjpcode import SYMBOLS
from builder.wordlists.items import FORTY, GLOSSES
from builder.wordlists.load import load

FAMILY_SIZE = 100


def write_synthetic(path, count):
    """Families in which each list descends from an earlier one, by changed sounds and replaced words."""
    rng = np.random.default_rng(0)
    symbols = np.array([symbol for symbol in SYMBOLS if symbol != "X"])

    def new_word():
        return "".join(symbols[rng.integers(len(symbols), size=2 + rng.poisson(2.2))])

    def changed(word):
        luck, at = rng.random(), rng.integers(len(word))
        return (
            new_word() if luck < 0.08 else word[:at] + new_word()[0] + word[at + 1 :] if luck < 0.3 else word
        )

    lists = []
    for index in range(count):
        earlier = index % FAMILY_SIZE
        parent = earlier and lists[index - 1 - rng.integers(earlier)]
        lists.append([changed(word) for word in parent] if parent else [new_word() for _ in FORTY])
    rows = ([f"L{index}", f"Family {index // FAMILY_SIZE}", *words] for index, words in enumerate(lists))
    write_table(path, ["id", "glottolog", *(GLOSSES[item] for item in FORTY)], rows)


def growth(bench):
    for count in 3_000, 10_000, 30_000:
        write_synthetic(bench.folder / "synthetic.csv", count)
        data = bench.folder / "synthetic.csv", "--written-in", "asjp"
        bench.command(f"`tree`, {count:,} synthetic lists", "tree", *data, "--out", bench.folder / "t.nwk")


def shapes(bench):
    thousand, site = bench.folder / "thousand.txt", bench.folder / "site"
    ids = ",".join(each.id for each in load(str(V20)).lists[::10][:1000])
    timed("-m", "builder", "convert", V20, "--only", ids, "--out", thousand)
    bench.command("`build`, 1,000 lists", "build", thousand, "--out", site)
    bench.command("`build`, iecor (IPA)", "build", SHARED / "data" / "lexibank" / "iecor.zip", "--out", site)
    hundred = "--items", 100, "--min-items", 70
    bench.command(
        "`distances`, v20's 100-item lists", "distances", V20, *hundred, "--out", bench.folder / "m.npy"
    )
    bench.command("`check`, 1,000 lists", "check", thousand)
    bench.command("`convert`, v20 to ASJP text", "convert", V20, "--out", bench.folder / "v20.txt")
    bench.command("`init`", "init", bench.folder / "project")
