"""A network's splits as NEXUS, for SplitsTree and phangorn."""

from collections.abc import Sequence

from asjp_portal.trees.network import Network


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
        side = numbers[start:stop] if 2 * (stop - start) <= count else numbers[:start] + numbers[stop:]
        # Laid out as SplitsTree writes it, with a comment and tabs.
        lines.append(f"[{number}]\t{weight:.8f}\t{' '.join(side)},")
    return "\n".join([*lines, ";\nEND;\n"])
