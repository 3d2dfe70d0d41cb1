"""Lists as long as the data has them, for the questions about items."""

from dataclasses import dataclass
from functools import cached_property

from asjp_portal.distances.item_scores import ItemDistances, words_of
from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.sample import Sample, natural_languages
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.selection import Selection, select

LONG_LIST = 70
_FEWEST_LONG_LISTS = 20


@dataclass(frozen=True)
class LongLists:
    """The languages whose lists go well beyond the 40 items or, if there are few, the usual sample."""

    sample: Sample
    selection: Selection
    least_items: int

    @cached_property
    def distances(self) -> ItemDistances:
        return ItemDistances(words_of(self.selection, self.sample.lists))


def long_lists(usual: Sample) -> LongLists:
    analysis = usual.analysis
    wide = _with_all_swadesh_items(analysis)
    long = [index for index in analysis.selection.used.tolist() if wide.attested[index] >= LONG_LIST]
    sample = natural_languages(analysis, wide, long)
    if len(sample.lists) >= min(_FEWEST_LONG_LISTS, len(usual.lists)):
        return LongLists(sample, wide, LONG_LIST)
    return LongLists(usual, analysis.selection, analysis.selection.settings.min_items)


def _with_all_swadesh_items(analysis: Analysis) -> Selection:
    selection = analysis.selection
    items = tuple(sorted({*selection.items, *GLOSSES}))
    return select(selection.wordlists, selection.settings.but(items=items))
