"""phangorn and commonnexus read a network's splits."""

import json

import numpy as np
import pytest
from commonnexus import Nexus

from asjp_portal.formats.splits_nexus import splits_nexus
from asjp_portal.trees.network import neighbor_net

LABELS = ["San_Juan", "K_iche_", "St.Lucia", "_Xoo", "L12", "LNA", "Matrix_2", "Kom_2"]


def written(count):
    points = np.random.default_rng(0).random((count, 4))
    network = neighbor_net(np.linalg.norm(points[:, None] - points, axis=2).astype(np.float32))
    labels = [LABELS[row] for row in network.order]
    weights = {
        sides(labels[start:stop], labels): weight
        for (start, stop), weight in zip(network.splits, network.weights, strict=True)
    }
    return splits_nexus(network, labels), labels, weights


def sides(side, labels):
    return frozenset([frozenset(side), frozenset(labels) - frozenset(side)])


@pytest.mark.parametrize("count", [4, 8])
def test_phangorn_reads_labels_splits_weights_and_cycle(r, tmp_path, count):
    text, labels, weights = written(count)
    (tmp_path / "s.nex").write_text(text, "utf-8")
    code = """s <- phangorn::read.nexus.splits("s.nex")
    stopifnot(inherits(phangorn::as.networx(s), "networx"))
    cat(jsonlite::toJSON(c(list(sides = lapply(s, as.integer)), attributes(s)), digits = 10))"""
    read = json.loads(r(code, tmp_path)[0])
    assert (read["labels"], read["cycle"]) == (labels, list(range(1, count + 1)))
    found = [sides([labels[taxon - 1] for taxon in side], labels) for side in read["sides"]]
    assert dict(zip(found, read["weights"], strict=True)) == pytest.approx(weights, abs=1e-8)


@pytest.mark.parametrize("count", [1, 2, 8])
def test_commonnexus_reads_the_blocks_that_splitstree_documents(count):
    text, labels, weights = written(count)
    nexus = Nexus(text)
    assert list(nexus.TAXA.TAXLABELS.labels.values()) == labels
    commands = nexus.blocks["SPLITS"][0].commands
    assert list(commands) == ["DIMENSIONS", "FORMAT", "PROPERTIES", "CYCLE", "MATRIX"]
    assert str(commands["DIMENSIONS"][0]).split() == [f"NTAX={count}", f"NSPLITS={len(weights)}"]
    assert str(commands["MATRIX"][0]).count(",") == len(weights)
