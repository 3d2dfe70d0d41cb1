"""Each analysis finds what was planted in simulated families, and little where nothing was."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from simulated_world import descend, new_word, simulate, structure_dataset

from asjp_portal.findings import loans, relationships
from asjp_portal.findings.known_donor import donor_loans
from asjp_portal.findings.problems import problems_in
from asjp_portal.findings.statistics import spearman
from asjp_portal.formats.cldf.typology import load_typology


@pytest.fixture(scope="module")
def long_world():
    world = simulate(items=100)
    return world, world.findings()


def test_planted_stabilities_are_recovered_in_both_hemispheres(long_world):
    world, findings = long_world
    items = findings.stability.items
    kept = [1 - world.loss[item] for item in items["item"]]
    assert spearman(items["stability"], kept) > 0.93
    assert min(spearman(items[half], kept) for half in ("west", "east")) > 0.85
    assert (
        (items["stability_low"] <= items["stability"]) & (items["stability"] <= items["stability_high"])
    ).all()


def test_stable_items_first_beat_random_orders_and_end_level_with_them(long_world):
    curve = long_world[1].list_length.curve.set_index("items")
    assert list(curve.index) == list(range(5, 101, 5))
    assert (curve["r"] > curve["random_most"]).loc[5:20].all()
    assert curve.loc[100, "r"] == pytest.approx(curve.loc[100, "random_mean"], abs=1e-5)


def test_the_true_classification_agrees_and_a_scrambled_one_does_not():
    world = simulate()
    order = np.random.default_rng(1).permutation(len(world.doculects))
    world.doculects = [
        replace(each, ethnologue=world.doculects[other].wals)
        for each, other in zip(world.doculects, order, strict=True)
    ]
    scores = world.findings().agreement.world.set_index(["statistic", "classification"])["ldnd"]
    assert min(scores["r", "WALS"], scores["gamma", "WALS"]) > 0.9
    assert max(abs(scores["r", "Ethnologue"]), abs(scores["gamma", "Ethnologue"])) < 0.1


@pytest.mark.parametrize("borrowed", [0, 3])
def test_the_number_of_borrowed_items_is_recovered(borrowed):
    world = simulate()
    rng = np.random.default_rng(2)
    for area in range(6):
        shared = {int(item): new_word(rng) for item in rng.choice(list(world.loss), borrowed, replace=False)}
        for index in world.of_family(2 * area) + world.of_family(2 * area + 1):
            world.words[index] |= shared
    assert round(world.findings().geography.excess.set_index("level")["items"]["unrelated"]) == borrowed


def with_planted_loans(marked=None):
    """Odd families borrow from even ones. `marked` says on which side the data marks the words."""
    world, planted = simulate(), set()
    stable = sorted(world.loss, key=world.loss.get)[:8]
    for area in range(6):
        donors = world.of_family(2 * area)
        for index, item in zip(world.of_family(2 * area + 1), stable, strict=False):
            word = world.words[donors[0]][item]
            world.words[index][item] = f"%{word}" if marked == "recipient" else word
            for donor in donors if marked == "donor" else []:
                world.words[donor][item] = f"%{world.words[donor][item]}"
            planted.add((f"L{index}", item))
    return world, planted


def test_planted_loans_are_found_with_their_direction_and_nursery_words_are_not():
    world, planted = with_planted_loans("recipient")
    nursery = max(world.loss, key=world.loss.get)
    for words in world.words[::2]:
        words[nursery] = "mamama"
    found = world.findings().loans.candidates
    a, b = (
        pd.Series(zip(found[side], found["item"], strict=True)).isin(planted) for side in ("list_a", "list_b")
    )
    directed = found["a_is_donor"].to_numpy()
    assert len(planted & {*zip(found["list_b"], found["item"], strict=True)}) >= 0.75 * len(planted)
    assert (a | b).mean() >= 1 - 2 * loans.FALSE_DISCOVERY_RATE
    assert b[directed & (a | b)].mean() > 0.95
    assert not (found["a_is_donor"] & found["marked_a"]).any()
    assert nursery not in set(found["item"])


@pytest.mark.parametrize("marked", [None, "donor"])
def test_there_are_no_arrows_unless_the_marks_bear_them_out(marked):
    found = with_planted_loans(marked)[0].findings().loans
    assert len(found.candidates) > 100
    assert not found.candidates["a_is_donor"].any()
    assert (found.direction.checked >= loans.FEWEST_CHECKS) == bool(marked)


def test_no_pair_is_searched_that_any_classification_joins():
    world, _ = with_planted_loans()
    world.doculects[:24] = [replace(each, ethnologue=("One",)) for each in world.doculects[:24]]
    assert world.findings().loans.lists.min() >= 24


@pytest.mark.parametrize(("other", "is_far"), [(97, True), (13, False)])
def test_copied_words_are_reported_and_set_apart_unless_the_lists_are_neighbours(other, is_far):
    world, rng = simulate(), np.random.default_rng(5)
    copied = {item: new_word(rng, syllables=3) for item in range(1, 21)}
    for index in 1, other:
        world.words[index] |= copied
        world.doculects[index] = replace(world.doculects[index], glottolog=(f"Isolate {index}",))
    world.doculects[13] = replace(world.doculects[13], place=world.doculects[1].place)
    findings = world.findings()
    notices = [str(each) for each in problems_in(findings.analysis.selection) if "identical" in each.message]
    assert len(notices) == is_far
    assert all(f"L{other}: shares 20 identical words with L1," in each for each in notices)
    kinds = findings.relationships.links.set_index(["family_a", "family_b"])["kind"]
    assert kinds["Isolate 1", f"Isolate {other}"] == ("copied" if is_far else "contact")


@pytest.mark.parametrize(
    ("linked", "ethnologue", "kind"),
    [((1, 8), (), "unexplained"), ((0, 1), (), "contact"), ((1, 8), ("One",), "accepted")],
)
def test_a_link_is_classed_by_what_can_explain_it(linked, ethnologue, kind):
    world, rng = simulate(), np.random.default_rng(6)
    shared = {item: new_word(rng) for item in range(1, 13)}
    for index in world.of_family(linked[0]) + world.of_family(linked[1]):
        world.words[index] |= shared
    for index in world.of_family(1) + world.of_family(8):
        world.doculects[index] = replace(world.doculects[index], ethnologue=ethnologue)
    found = world.findings().relationships
    assert found.links["kind"].tolist() == [kind]
    assert sum(tally.tested for tally in found.kinds.values()) == found.tests == 66
    assert found.kinds["contact"].tested == 6
    assert found.kinds[kind].by_chance == pytest.approx(found.kinds[kind].tested * found.links["p"].item())


def test_a_hidden_link_is_found_and_worldwide_sound_symbolism_is_not():
    world = simulate(linked=(1, 8))
    for words in world.words:
        words |= {1: "nana", 2: "mimi", 3: "kuku"}
    links = world.findings().relationships.links
    assert links[["family_a", "family_b"]].to_numpy().tolist() == [["Family 1", "Family 8"]]
    assert links["km"].item() > 10_000
    assert links["words"].item().count(" / ") == 5


@pytest.mark.parametrize("by_family", [False, True])
def test_shuffled_meanings_stay_within_the_error_rates(by_family):
    """Every discovery is false here, so the false discovery rate is the share of runs that make any."""
    world, runs = simulate(), 40
    shuffled = [world.shuffled(seed, by_family=by_family).findings() for seed in range(runs)]
    with_loans = sum(len(each.loans.candidates) > 0 for each in shuffled)
    with_links = sum(len(each.relationships.links) > 0 for each in shuffled)
    # Two standard errors above the stated rates.
    for count, rate in (
        (with_loans, loans.FALSE_DISCOVERY_RATE),
        (with_links, relationships.FALSE_DISCOVERY_RATE),
    ):
        assert count <= runs * rate + 2 * (runs * rate * (1 - rate)) ** 0.5


def test_a_misfiled_list_is_named():
    world = simulate()
    world.doculects[0] = replace(world.doculects[0], glottolog=("Family 5",))
    table = world.findings().misfits.table
    assert table[["list", "family", "nearest_family", "one_family_in"]].to_numpy().tolist() == [
        ["L0", "Family 5", "Family 0", "WALS"]
    ]


def test_planted_feature_stabilities_are_recovered(tmp_path):
    world, rng = simulate(), np.random.default_rng(3)
    world.doculects = [replace(each, glottocode=f"abcd{1000 + i}") for i, each in enumerate(world.doculects)]
    change = np.linspace(0.05, 0.95, 60)
    of_genus = rng.integers(4, size=(36, 60)).repeat(4, axis=0)
    values = np.where(rng.random((144, 60)) < change, rng.integers(4, size=(144, 60)), of_genus)
    rows = [(f"abcd{1000 + i}", f"F{j:02}", value) for (i, j), value in np.ndenumerate(values)]
    found = world.findings(load_typology(str(structure_dataset(tmp_path, rows)))).typology
    features = found.features.sort_values("feature")
    assert np.corrcoef(features["stability"], (1 - change) ** 2)[0, 1] > 0.95
    assert features["used"].sum() == 40
    assert features["used"].iloc[:25].all()
    assert found.weights["r"].iloc[0] > found.weights["r"].iloc[-1] > 0.2


def test_a_known_donors_loans_are_found_despite_changed_sounds():
    world, rng = simulate(families=2, items=300), np.random.default_rng(4)
    donor = {item: new_word(rng, syllables=3) for item in world.loss}
    adapted = {
        item: word.translate(str.maketrans("bdgrf", "ptklh")) for item, word in donor.items() if item <= 60
    }
    world.words = [donor, world.words[1] | descend(rng, adapted, dict.fromkeys(adapted, 0))]
    world.doculects = world.doculects[:2]
    selection = world.findings().analysis.selection
    found = set(donor_loans(selection, selection.lists[0].id)["gloss"])
    planted = {f"item {item}" for item in adapted}
    assert len(found & planted) >= 0.9 * max(len(found), len(planted))
