"""`python -m benchmarks.classification` prints the tables of docs/classifying.md, in a few minutes.

The families N to Z are scored with the bundled model, which was fitted on A to M. Each third of A to M is
scored with a model fitted on all other families. So no model has seen the family of a list that it is given.
"""

import numpy as np
import pandas as pd

import asjp_portal
from asjp_portal.distances.chance import chance_level, luck_among
from asjp_portal.distances.ldnd import distance_matrices, item_sets, shared_item_counts
from asjp_portal.distances.pmi import pmi_matrix
from asjp_portal.findings.affiliation import SURE, Choice, Classifier, in_blocks
from asjp_portal.findings.affiliation_accuracy import calibration
from asjp_portal.findings.affiliation_model import PRIOR, bundled_model
from asjp_portal.findings.affiliation_scores import Scores
from asjp_portal.findings.affiliation_trials import HIDDEN, Hiding, balanced, trials
from asjp_portal.findings.known_families import KnownFamilies, Vocabulary
from asjp_portal.formats.sources import read, read_own_beside
from asjp_portal.settings import Settings
from asjp_portal.wordlists.combine import concatenate
from asjp_portal.wordlists.selection import select
from benchmarks.classifier_training import SIZE_POWER, benchmark_languages, family_folds, train
from benchmarks.measure import SHARED, V20, timed

FOLDS = 3
LEXIBANK = {
    "iecor": "Indo-European",
    "dravlex": "Dravidian",
    "walworthpolynesian": "Austronesian",
    "castrosui": "Tai-Kadai",
    "liusinitic": "Sino-Tibetan",
}


def speed(bench):
    ids = [each.id for each in read(str(V20)).lists]
    own, out = bench.folder / "own.csv", bench.folder / "classified.csv"
    for count in 50, 1000:
        timed("-m", "asjp_portal", "convert", V20, "--only", ",".join(ids[::10][:count]), "--out", own)
        arguments = "classify", own, "--among", V20, "--min-items", 1, "--out", out
        bench.command(f"`classify`, {count:,} lists among v20", *arguments, repeat=3)


def show(title, rows):
    print(f"\n{title}\n{pd.DataFrame(rows).to_string(index=False, float_format='{:.3f}'.format)}", flush=True)


class Benchmark:
    def __init__(self):
        self.selection = asjp_portal.load(V20).selection
        self.vocabulary = Vocabulary(self.selection)
        lists, self.early = benchmark_languages(self.vocabulary)
        self.known = KnownFamilies(self.vocabulary, lists)
        self.hiding = Hiding(self.known)
        # By language: the model that has not seen its family.
        self.fold = np.where(self.early, 1 + family_folds(self.hiding, FOLDS), 0)
        self.models = [bundled_model()]
        self.models += [train(self.vocabulary, lists[self.fold != fold]) for fold in range(1, FOLDS + 1)]
        self.distances = {
            "LDND neighbour": distance_matrices(self.selection, lists)[0],
            "PMI neighbour": pmi_matrix(self.selection, lists),
        }

    def run(self):
        results = self.all_trials()
        self.accuracy(results)
        show("Calibration, N to Z", calibration(results[~results["early"]]))
        self.conditions(results[~results["early"]])
        self.subgroups()
        self.other_lists()
        self.chance()

    def all_trials(self, **options):
        return pd.concat(
            trials(
                Classifier(self.known, model, **options),
                self.hiding,
                hidden,
                np.intersect1d(self.hiding.eligible(hidden), np.flatnonzero(self.fold == fold)),
            ).assign(early=fold > 0)
            for fold, model in enumerate(self.models)
            for hidden in HIDDEN
        )

    def nearest(self, method, hidden, languages):
        distances = np.nan_to_num(self.distances[method][languages], nan=np.inf)
        return np.where(self.hiding.visible(hidden, languages), distances, np.inf).argmin(1)

    def accuracy(self, results):
        hiding, methods = (
            self.hiding,
            {"words": results, "with coordinates": self.all_trials(with_coordinates=True)},
        )
        rows = []
        for method, found in methods.items():
            for part, some in ("all", found), ("N to Z", found[~found["early"]]):
                rows += [
                    {"method": method, "families": part} | _figures(each)
                    for _, each in some.groupby("hidden")
                ]
        for method in self.distances:
            for hidden in HIDDEN[:2]:
                own = hiding.eligible(hidden)
                right = hiding.family[self.nearest(method, hidden, own)] == hiding.family[own]
                found = pd.DataFrame(
                    {"family": hiding.family[own], "family_size": hiding.family_size[own], "right": right}
                )
                for part, some in ("all", found), ("N to Z", found[~self.early[own]]):
                    rows.append(
                        {"method": method, "families": part, "hidden": hidden, "balanced": balanced(some)}
                    )
        show(f"{len(self.early):,} languages in {len(self.known.families)} families", rows)

    def conditions(self, results):
        """Calibration on N to Z by the size of the family, with fewer items, and in other data."""
        rng, rows, late = np.random.default_rng(0), [], self.known.lists[~self.early]
        results = results.assign(weight=results["family_size"] ** (SIZE_POWER - 1))
        rows.append(_calibrated("all", results))
        # Only the true family shrinks by the hiding, so the size before it gives the answer away.
        sizes = {
            "visible": results["likeliest_size"].to_numpy(),
            "before hiding": np.bincount(self.hiding.family)[results["likeliest"]],
        }
        for counted, named in sizes.items():
            for low, high in (1, 4), (5, 49), (50, 2000):
                condition = f"answers of {low} to {high} languages, {counted}"
                rows.append(_calibrated(condition, results, (named >= low) & (named <= high)))
        for count in 28, 20, 10:
            found = []
            for _ in range(4):
                items = tuple(sorted(rng.choice(self.selection.items, count, replace=False).tolist()))
                fewer = select(
                    self.selection.wordlists, self.selection.settings.but(items=items, min_items=1)
                )
                found.append(_tried(KnownFamilies(Vocabulary(fewer), self.known.lists), late, 128, rng))
            rows.append(_calibrated(f"{count} items", pd.concat(found)))
        family = self.selection.family_numbers[late]
        for count in 30, 5:
            drawn = (rng.choice(np.unique(family), count, replace=False) for _ in range(40))
            parts = (KnownFamilies(self.vocabulary, late[np.isin(family, each)]) for each in drawn)
            rows.append(
                _calibrated(
                    f"data of {count} families", pd.concat(_tried(each, late, 16, rng) for each in parts)
                )
            )
        lexibank = select(concatenate([read(_lexibank(name)) for name in LEXIBANK]), Settings())
        known = KnownFamilies(Vocabulary(lexibank), lexibank.used)
        rows.append(_calibrated("Lexibank as the data", _tried(known, known.lists, 1000, rng)))
        show("Calibration under other conditions", rows)

    def subgroups(self):
        """With the language hidden. Only a language with another in its genus can be placed in it."""
        hiding, wals = self.hiding, self.selection.classifications["wals"]
        by_genus = KnownFamilies(self.vocabulary, self.known.lists, wals)
        own = np.flatnonzero(
            (np.bincount(hiding.genus)[hiding.genus] > 1) & np.isin(self.known.lists, by_genus.lists)
        )
        rows, stated = [], []
        for fold, model in enumerate(self.models):
            languages = own[self.fold[own] == fold]
            lists = self.known.lists[languages]
            truth = [wals.ancestry[index][-1] for index in lists]
            genera = _likeliest_genera(Classifier(by_genus, model), lists)
            columns = {
                "families": "A to M" if fold else "N to Z",
                "likeliest": [choice.group is genus for choice, genus in zip(genera, truth, strict=True)],
                "stated": [
                    choice.group is genus and choice.probability > 0.5
                    for choice, genus in zip(genera, truth, strict=True)
                ],
            }
            for method in self.distances:
                columns[method] = (
                    hiding.genus[self.nearest(method, "language", languages)] == hiding.genus[languages]
                )
            rows.append(pd.DataFrame(columns))
            for verdict in Classifier(self.known, model).verdicts(lists):
                if verdict.subgroup:
                    group, probability = verdict.subgroup
                    stated.append((probability, verdict.list in group.members, len(group.ancestry) - 1))
        found = pd.concat(rows)
        both = pd.concat([found, found.assign(families="all")])
        show(f"The WALS genus is right, of {len(found):,}", both.groupby("families").mean().reset_index())
        table = pd.DataFrame(stated, columns=["probability", "right", "depth"])
        bins = pd.cut(table["probability"], [0.5, 0.7, SURE, 1]).rename("bin")
        show(
            f"Glottolog subgroups, {len(table):,} stated",
            table.groupby(bins, observed=True).mean().reset_index(),
        )

    def other_lists(self):
        rng, rows = np.random.default_rng(0), []
        for name, family in LEXIBANK.items():
            selection = read_own_beside([_lexibank(name)], [V20], Settings())
            own, used = selection.own, selection.used
            known = KnownFamilies(Vocabulary(selection), used[~own[used]])
            number = [each.name for each in self.known.families].index(family)
            classifier = Classifier(known, self.models[self.fold[self.hiding.family == number][0]])
            lists = np.flatnonzero(own & (selection.attested >= selection.settings.min_items))
            verdicts = classifier.verdicts(lists, hide_language=False)
            right = sum(each.is_sure and each.families[0].group.name == family for each in verdicts)
            rows.append(
                {"data": name, "lists": len(lists), "sure and right": right}
                | _shuffled(classifier, lists, rng)
            )
        late = self.known.lists[~self.early]
        shuffled = _shuffled(Classifier(self.known, bundled_model()), late, rng)
        show("Other people's lists", [*rows, {"data": "v20, N to Z", "lists": len(late)} | shuffled])

    def chance(self):
        """How often the nearest language of another family is not marked "like chance"."""
        rng, lists, rows = np.random.default_rng(0), self.known.lists, []
        own = np.flatnonzero(~self.early)
        pairs = np.repeat(lists[own], len(lists)), np.tile(lists, len(own))
        shared = shared_item_counts(item_sets(self.selection), *pairs).reshape(len(own), -1)
        ldnd = np.where(self.hiding.visible("family", own), self.distances["LDND neighbour"][own], np.inf)
        for count in 10, 100, 1000, len(lists):
            passed = []
            for _ in range(20):
                drawn = rng.choice(len(lists), count, replace=False)
                level = chance_level(luck_among(self.selection, lists[drawn]), shared[:, drawn])
                passed.append((ldnd[:, drawn] < level).any(1).mean())
            rows.append({"languages searched": count, "a stranger passes": np.mean(passed)})
        show("The chance level, N to Z", rows)


def _lexibank(name):
    return str(SHARED / "data" / "lexibank" / f"{name}.zip")


def _figures(results):
    results = results.assign(sure=results["probability"] >= SURE)
    return {
        "hidden": results["hidden"].iloc[0],
        "languages": len(results),
        "balanced": balanced(results),
        "sure": results["sure"].mean(),
        "sure, balanced": balanced(results, "sure"),
        "right if sure": results["right"][results["sure"]].mean(),
        "none wins": results["none_wins"].mean(),
    }


def _tried(known, lists, count, rng):
    classifier, hiding = Classifier(known, bundled_model()), Hiding(known)
    allowed = np.flatnonzero(np.isin(known.lists, lists))
    drawn = {
        hidden: hiding.spread(np.intersect1d(hiding.eligible(hidden), allowed), count, rng)
        for hidden in HIDDEN
    }
    return pd.concat(trials(classifier, hiding, hidden, some) for hidden, some in drawn.items() if len(some))


def _calibrated(condition, results, among=True):
    """The stated probability against the share that is right, with the trials weighted by the prior."""
    results = results.assign(weight=results.get("weight", 1.0))
    weights = (
        results["hidden"].map(PRIOR)
        * results["weight"]
        / results.groupby("hidden")["weight"].transform("sum")
    )
    row = {"condition": condition}
    for name, low, high in ("likely", 0.5, SURE), ("sure", SURE, 1.1):
        chosen = (results["probability"].between(low, high, "left") & among).to_numpy()
        row[f"{name}: answers"] = chosen.sum()
        for column in ("probability", "right") if chosen.any() else ():
            row[f"{name}: {column}"] = np.average(results[column][chosen], weights=weights[chosen])
    return row


def _likeliest_genera(classifier, lists):
    def of_block(block):
        scores = classifier.scores(lists[block], classifier.known.other_languages(lists[block]))
        for lane, shares in enumerate(classifier.families(scores, lists[block])):
            family = Choice(classifier.known.families[shares.argmax()], shares.max())
            yield next(classifier.descent(scores, lane, family), family)

    return [choice for some in in_blocks(lambda block: [*of_block(block)], len(lists)) for choice in some]


def _shuffled(classifier, lists, rng):
    """No word keeps its meaning."""
    cells = classifier.known.vocabulary.cells[lists]
    for own in cells:
        order = rng.permutation(np.flatnonzero(own[:, 0] >= 0))
        own[order] = own[np.roll(order, 1)]

    def of_block(block):
        visible = np.ones((len(cells[block]), len(classifier.known.lists)), bool)
        return classifier.families(Scores(classifier.scorer, cells[block], visible), lists[block])

    found = np.concatenate(in_blocks(of_block, len(lists)))
    return {
        "shuffled: sure": (found.max(1) >= SURE).sum(),
        "shuffled: none wins": (found.max(1) <= 1 - found.sum(1)).sum(),
    }


if __name__ == "__main__":
    Benchmark().run()
