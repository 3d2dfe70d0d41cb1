import pytest
from reading_examples import GLOSSES

from asjp_portal.wordlists import glosses, items
from benchmarks.glosses import scores


@pytest.mark.parametrize("language", GLOSSES)
def test_examples(language):
    assert {gloss: glosses.item_named(gloss, language) for gloss in GLOSSES[language]} == GLOSSES[language]


def test_every_item_has_its_own_gloss_and_a_name_in_every_language():
    assert all(glosses.item_named(gloss) == item for item, gloss in items.GLOSSES.items())
    for language, labels in glosses.RULES["labels"].items():
        assert {match.item for match in labels.values()} == set(items.GLOSSES), language


def test_the_language_is_that_of_the_whole_list():
    assert glosses.language_of(["air", "api", "batu"]) == "Indonesian"
    assert glosses.language_of(["air", "fire", "stone"]) == "English"
    assert glosses.language_of(["air", "vent", "lucht", "wolk", "regenboog", "dauw"]) == "English"


def test_published_concept_lists(shared):
    found = scores(shared / "expected/published-glosses.tsv")
    assert found["English"].found >= 0.99
    assert found["other"].found >= 0.9
    assert max(each.wrong for each in found.values()) < 0.005
