"""The data sets that commands are timed on. Each gives its path, and the options that it needs."""

import numpy as np

from asjp_portal.formats.csv_tables import write_table
from asjp_portal.formats.sources import read
from asjp_portal.sounds.asjpcode import SYMBOLS
from asjp_portal.wordlists.items import FORTY, GLOSSES
from benchmarks.measure import REPOSITORY, SHARED, V20, timed


def synthetic(folder, count, family_size=100, items=40):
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
        earlier = index % family_size
        parent = earlier and lists[index - 1 - rng.integers(earlier)]
        lists.append([changed(word) for word in parent] if parent else [new_word() for _ in range(items)])
    rows = ([f"L{index}", f"Family {index // family_size}", *words] for index, words in enumerate(lists))
    glosses = [
        GLOSSES.get(item, f"meaning {item}") for item in (FORTY if items == 40 else range(1, items + 1))
    ]
    path = folder / f"synthetic-{count}-{family_size}-{items}.csv"
    write_table(path, ["id", "glottolog", *glosses], rows)
    return (path,) if items == len(FORTY) else (path, "--items", "all")


def thousand(folder):
    ids = ",".join(each.id for each in read(str(V20)).lists[::10][:1000])
    timed("-m", "asjp_portal", "convert", V20, "--only", ids, "--out", folder / "thousand.txt")
    return (folder / "thousand.txt",)


def hundred_items(folder):
    timed(
        "-m", "asjp_portal", "distances", V20, "--items", 100, "--min-items", 70, "--out", folder / "long.npy"
    )
    only = "--only-from", folder / "long.ids.txt"
    timed("-m", "asjp_portal", "convert", V20, *only, "--out", folder / "long.txt")
    return folder / "long.txt", "--items", 100


INPUTS = {
    "Starter": lambda _: (REPOSITORY / "data" / "starter.csv",),
    "iecor (IPA)": lambda _: (SHARED / "data" / "lexibank" / "iecor.zip",),
    "100 items": hundred_items,
    "1,000 lists": thousand,
    "v12": lambda _: (SHARED / "data" / "asjp-v12-lists.txt",),
    "v20": lambda _: (V20,),
    "30,000 lists": lambda folder: synthetic(folder, 30_000),
}
