"""Our cognate sets against LingPy's: python benchmarks/cognates.py A.zip B.zip C.zip

Each data set is scored at the threshold that is best on the others. LexStat takes about ten minutes.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from cognate_peers import PUBLISHED, b_cubed, expert_words, run_lingpy

from asjp_portal.distances.cognates import cognate_sets
from asjp_portal.distances.item_scores import Words

THRESHOLDS = np.arange(60, 96) / 100
# CPU seconds, and the F-score at each threshold.
Result = tuple[float, dict[float, float]]


def run_ours(judged: pd.DataFrame) -> Result:
    items, item = np.unique(judged["item"], return_inverse=True)
    words = Words(judged[["list", "form"]].assign(item=item), judged["list"].nunique(), items)
    scores = {float(each): float(b_cubed(judged, cognate_sets(words, each))) for each in THRESHOLDS}
    started = time.process_time()
    cognate_sets(words)
    return time.process_time() - started, scores


def best_threshold(results: list[Result]) -> float:
    return max(results[0][1], key=lambda threshold: sum(scores[threshold] for _, scores in results))


def report(method: str, results: dict[str, Result]) -> None:
    for name, (seconds, scores) in results.items():
        threshold = best_threshold([result for other, result in results.items() if other != name])
        published = f", {scores[PUBLISHED[method]]:.4f} at {PUBLISHED[method]}" if method in PUBLISHED else ""
        print(f"{method:8}{name:20}{seconds:8.2f} s  F {scores[threshold]:.4f} at {threshold}{published}")
    print(f"{method:8}best threshold for all: {best_threshold([*results.values()])}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    data = {Path(name).stem: expert_words(Path(name)) for name in sys.argv[1:]}
    report("ours", {name: run_ours(words) for name, words in data.items()})
    for peer in PUBLISHED:
        report(peer, {name: run_lingpy(words, peer) for name, words in data.items()})
