"""`nearest` and `compare` beside the baseline, and how well other people's lists find their relatives."""

import pandas as pd

from benchmarks.measure import SHARED, V20, timed

DATA_SETS = (
    *("lexibank/iecor.zip", "lexibank/walworthpolynesian.zip", "lexibank/dravlex.zip"),
    "asjp-v20-uralic-turkic.tab",
)


def own_lists(bench):
    from asjp_portal.formats.sources import read

    out, fifty, database = bench.folder / "nearest.csv", bench.folder / "fifty.csv", read(str(V20)).lists
    by_id = {each.id: each for each in database}
    for name in DATA_SETS:
        timed(
            "-m", "asjp_portal", "nearest", SHARED / "data" / name, "--among", V20, "--count", 1, "--out", out
        )
        own = {each.id: each for each in read(str(SHARED / "data" / name)).lists}
        pairs = [(own[a], by_id[b]) for a, b in pd.read_csv(out, na_filter=False)[["id", "neighbour"]].values]
        family = sum(a.glottolog[:1] == b.glottolog[:1] for a, b in pairs)
        present = [(a, b) for a, b in pairs if any(_same_language(a, each) for each in database)]
        language = sum(_same_language(a, b) for a, b in present)
        bench.remark(
            f"{name}: first neighbour in the family for {family} of {len(pairs)};"
            f" the same language for {language} of the {len(present)} whose code is in v20"
        )
    ids = ",".join(each.id for each in database[:: len(database) // 50][:50])
    timed("-m", "asjp_portal", "convert", V20, "--only", ids, "--out", fifty)
    arguments = "nearest", fifty, "--among", V20, "--min-items", 1, "--out", out
    bench.command("`nearest`, 50 lists among v20", *arguments, repeat=3)
    timed("-m", "asjp_portal", "compare", V20, "ENGLISH", "DUTCH")
    bench.command("`compare`, v20", "compare", V20, "ENGLISH", "DUTCH", repeat=3)


def _same_language(a, b):
    return bool((a.iso and a.iso == b.iso) or (a.glottocode and a.glottocode == b.glottocode))
