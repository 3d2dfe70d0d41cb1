"""A group's NeighborNet: its drawing and its download."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from asjp_portal.formats.splits_nexus import splits_nexus
from asjp_portal.runtime.files import write_text
from asjp_portal.site.figures.network_drawing import NetworkDrawing, draw_network
from asjp_portal.site.rendering import Site
from asjp_portal.trees.network import neighbor_net
from asjp_portal.wordlists.classification import Group

# Any three distances fit a tree.
MIN_LISTS, MAX_LISTS = 4, 100


class ShownNetwork(NamedTuple):
    drawing: NetworkDrawing
    file: str


def write_network(site: Site, group: Group, lists: Sequence[int]) -> ShownNetwork | None:
    if not MIN_LISTS <= len(lists) <= MAX_LISTS:
        return None
    network, file = neighbor_net(site.analysis.ldnd, np.sort(lists)), site.urls.groups[group] + "network.nex"
    write_text(site.folder / file, splits_nexus(network, site.labels.of(network.order)))
    return ShownNetwork(draw_network(network, site.names), file)
