"""The accuracy of ages and homelands. `python -m benchmarks.dates` prints the figures of docs/dates.md."""

import itertools
import math

import numpy as np
import pandas as pd

from asjp_portal.distances.geographic import kilometres
from asjp_portal.findings import dates, homelands
from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats.sources import read_selection
from asjp_portal.settings import Settings
from asjp_portal.trees.dating import chronology, sets_the_clock
from asjp_portal.wordlists.classification import Classification, Group
from benchmarks.measure import SHARED, V20

SIMULATED_FAMILIES = 1500
STRANGER_PAIRS = 1500
KM_A_DEGREE = 111.2


def origin_of(found, name):
    """A group with the same lists as its parent has its parent's row."""
    [group] = [each for top in found.origins if not top.parent for each in top.walk() if each.name == name][
        :1
    ]
    while group not in found.origins:
        group = group.parent
    return found.origins[group]


def factor_holding(ratios):
    """The factor that holds a further age as often as the ranges claim."""
    return math.exp(np.quantile(abs(np.log(ratios)), dates.COVERAGE, method="weibull"))


def age_scores(found, known):
    """Only the factor of the ranges is fitted to these ages, so each is held against that of the others."""
    origins = [origin_of(found, name) for name in known["glottolog_group"]]
    table = known.assign(
        years=[each.age.years for each in origins],
        within_chance=[each.age.is_within_chance for each in origins],
    )
    ratios = (table["years"] / table["years_bp"]).to_numpy()
    factors = [factor_holding(np.delete(ratios, row)) for row in range(len(ratios))]
    return table.assign(ratio=ratios, error=abs(ratios - 1), held=abs(np.log(ratios)) <= np.log(factors))


def bundled_age_scores(found, scored):
    """The model-written ages, each as the middle of its span, where the lists span the group."""
    rows = []
    for name, known in dates.known_ages().items():
        if origin_of(found, name).known != known:
            continue
        age, middle = origin_of(found, name).age, (known.low + known.high) / 2
        is_scored = any(origin_of(found, name) is origin_of(found, other) for other in scored)
        rows.append((name, known.kind, is_scored, abs(age.years / middle - 1), age.low <= middle <= age.high))
    return pd.DataFrame(rows, columns=["group", "kind", "in_scoring_set", "error", "held"])


def homeland_scores(found, known):
    rows = []
    for name, *place in known[["group", "latitude", "longitude"]].to_numpy().tolist():
        home = origin_of(found, name).homeland
        km = float(kilometres(np.array([place, (home.latitude, home.longitude)]), 0, 1))
        rows.append((name, home.town, km, home.radius_km, km <= home.radius_km))
    return pd.DataFrame(rows, columns=["group", "near", "error_km", "radius_km", "held"])


def older_than_parent(found):
    def parent(group):
        return next((each for each in group.ancestry[-2::-1] if each in found.origins), group)

    return sum(origin.age.years > found.origins[parent(g)].age.years for g, origin in found.origins.items())


def simulated_family(rng):
    """The lineages and places of a family that began at 0, 0.

    Languages split and die at random. At a split one daughter moves, by steps of very unequal length, and
    the other may. Families differ in size, reach, extinction, how much they keep to one direction, and how
    many of their splits the experts have recognised.
    """
    size, step_km = round(math.exp(rng.uniform(math.log(5), math.log(150)))), math.exp(rng.uniform(4, 6))
    dying, both_move, drift, recognised = rng.uniform((0, 0, 0, 0.3), (0.4, 1, 1, 0.9))
    heading, names = rng.uniform(0, 2 * math.pi), itertools.count(1)

    def step():
        direction = complex(*rng.normal(size=2)) + drift * complex(math.cos(heading), math.sin(heading))
        return direction * step_km * rng.lognormal(-0.5, 1)

    living = [((0,), 0j)]
    while len(living) < size:
        path, place = living.pop(rng.integers(len(living)))
        if living and rng.random() < dying:
            continue
        path = (*path, next(names)) if living and rng.random() < recognised else path
        living += [(path, place + step()), (path, place + (step() if rng.random() < both_move else 0))]
    lineages = [(*path, f"language {number}") for number, (path, _) in enumerate(living)]
    places = np.array([(place.imag, place.real) for _, place in living]) / KM_A_DEGREE
    return lineages, places.clip((-85, -180), (85, 180))


def simulated_homelands(families, seed):
    """Each family's error, spread and radius, in km."""
    rng, rows = np.random.default_rng(seed), []
    for _ in range(families):
        lineages, places = simulated_family(rng)
        if home := homelands.homelands(lineages, places).get(0):
            error = float(kilometres(np.array([(0, 0), places[home.row]]), 0, 1))
            rows.append((error, home.spread_km, home.radius_km))
    return pd.DataFrame(rows, columns=["error", "spread", "radius"])


def dated_strangers(analysis, pairs):
    """The share of made-up families, each of two groups that no classification joins, that get a date."""
    selection, rng = analysis.selection, np.random.default_rng(0)
    real = selection.classification
    by_family = [
        [each for each in top.walk() if len(each.members) <= 200 and len(selection.used_in(each))]
        for top in real.top_groups
        if top.is_genealogical
    ]
    by_family, outcomes = [each for each in by_family if each], []
    made_up = Group("Made up", "Made up")
    joined = Classification(real.key, [made_up], [[made_up, *path] for path in real.ancestry], [])
    pretending = type(selection)(*(getattr(selection, name) for name in selection.__dataclass_fields__))
    vars(pretending).update(classifications={real.key: joined})
    while len(outcomes) < pairs:
        groups = [
            by_family[at][rng.integers(len(by_family[at]))] for at in rng.choice(len(by_family), 2, False)
        ]
        a, b = ([index for index in each.members if sets_the_clock(selection, index)] for each in groups)
        if not a or not b:
            continue
        if any(
            each.family_of(a[0]) and each.family_of(a[0]) is each.family_of(b[0])
            for each in selection.classifications.values()
        ):
            continue
        lists = np.array(a + b)
        split = chronology(pretending, lists, analysis.ldnd_of(lists)).splits[-1]
        outcomes.append((min(len(a), len(b)) > 2, not split.is_within_chance))
    return pd.DataFrame(outcomes, columns=["three_lists_a_side", "dated"])


def accuracy(analysis):
    found = dates.dates(analysis)
    table = found.table
    print(f"Groups: {len(table):,}; within chance: {table['older_than'].notna().sum()};", end=" ")
    print(f"older than their parent: {older_than_parent(found)}")

    ages = age_scores(found, pd.read_csv(SHARED / "expected" / "known-ages.csv"))
    print(ages.round(2).to_string())
    print(f"Mean |error|/age: {ages['error'].mean():.3f}; ranges hold {ages['held'].sum()} of {len(ages)}")
    print(f"Factor fitted to all: {factor_holding(ages['ratio']):.2f}; in use: {dates.RANGE_FACTOR}")
    bundled = bundled_age_scores(found, ages["glottolog_group"])
    print(
        "Model-written ages:",
        bundled.groupby("in_scoring_set")[["error", "held"]].agg(["mean", "size"]),
        sep="\n",
    )
    strangers = dated_strangers(analysis, STRANGER_PAIRS)
    print(f"Unrelated groups that would get a date: {strangers['dated'].mean():.3f}")
    print(strangers.groupby("three_lists_a_side")["dated"].agg(["mean", "size"]))

    tuning, fresh = (simulated_homelands(SIMULATED_FAMILIES, seed) for seed in (0, 1))
    factor = (tuning["error"] / tuning["spread"]).quantile(homelands.COVERAGE)
    print(f"Radius factor in simulations: {factor:.2f}; in use: {homelands.RADIUS_FACTOR}")
    print(f"Regions hold {(fresh['error'] <= fresh['radius']).mean():.3f} of fresh simulations")
    homes = homeland_scores(found, pd.read_csv(SHARED / "expected" / "known-homelands.csv"))
    print(homes.round().to_string())
    print(
        f"Mean error: {homes['error_km'].mean():.0f} km; regions hold {homes['held'].sum()} of {len(homes)}"
    )


if __name__ == "__main__":
    whole = Analysis(read_selection(str(V20), Settings()))
    _ = whole.ldnd
    accuracy(whole)
