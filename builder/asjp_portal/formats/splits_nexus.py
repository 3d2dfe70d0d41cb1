"""A network's splits as NEXUS, for SplitsTree and phangorn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from asjp_portal.formats.labels import Labels
from asjp_portal.runtime.arrays import Indices
from asjp_portal.trees.network import Network


@dataclass(frozen=True)
class LabelledNetwork:
    """A NeighborNet, with its lists as they were named, or else by ID."""

    nexus: str = field(repr=False)
    # Round the circle.
    order: list[str]
    # A row a split: the lists on its smaller `side`, and its `weight`.
    splits: pd.DataFrame = field(repr=False)
    # In percent.
    fit: float
    # What has no list, or was kept out by blank distances.
    left_out: list[str]
    # How it was made, as a manifest states it.
    facts: dict[str, Any] = field(repr=False)


def labelled_network(
    network: Network, labels: Labels, rows: Indices, facts: dict[str, Any]
) -> LabelledNetwork:
    """`rows` says whom each row of the network's matrix stands for among the labels."""
    shown = rows[network.order]
    order, left_out = labels.names_of(shown), labels.names_of(np.setdiff1d(rows, shown))
    sides = [_smaller_side(order, start, stop) for start, stop in network.splits.tolist()]
    splits = pd.DataFrame({"side": sides, "weight": network.weights})
    facts = facts | {"fit": round(network.fit, 4), "not_in_network": left_out}
    if changed := labels.changed():
        facts["labels"] = changed
    return LabelledNetwork(
        splits_nexus(network, labels.of(shown)), order, splits, network.fit, left_out, facts
    )


def _smaller_side(order: list[str], start: int, stop: int) -> list[str]:
    return order[start:stop] if 2 * (stop - start) <= len(order) else order[:start] + order[stop:]


def splits_nexus(network: Network, labels: Sequence[str]) -> str:
    """`labels` has a bare one for each list, in the network's order, which the file's taxa keep."""
    count = len(labels)
    numbers = [str(taxon) for taxon in range(1, count + 1)]
    lines = [
        "#NEXUS",
        "[NeighborNet from asjp-portal, with non-negative least-squares weights.]",
        "BEGIN TAXA;",
        f"DIMENSIONS NTAX={count};",
        "TAXLABELS",
        *labels,
        ";\nEND;\nBEGIN SPLITS;",
        f"DIMENSIONS NTAX={count} NSPLITS={len(network.splits)};",
        "FORMAT labels=no weights=yes confidences=no intervals=no;",
        f"PROPERTIES fit={network.fit:.4f} cyclic;",
        f"CYCLE {' '.join(numbers)};",
        "MATRIX",
    ]
    weighted = zip(network.splits.tolist(), network.weights.tolist(), strict=True)
    for number, ((start, stop), weight) in enumerate(weighted, 1):
        side = _smaller_side(numbers, start, stop)
        # Laid out as SplitsTree writes it, with a comment and tabs.
        lines.append(f"[{number}]\t{weight:.8f}\t{' '.join(side)},")
    return "\n".join([*lines, ";\nEND;\n"])
