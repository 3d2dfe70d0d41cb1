"""`python -m benchmarks.classifier_training` fits data/classifier.json on the families A to M of v20."""

import json

import numpy as np
import scipy.optimize
from anyascii import anyascii

import asjp_portal
from asjp_portal.findings.affiliation import in_blocks
from asjp_portal.findings.affiliation_model import MODEL_FILE, PRIOR, Model, Network
from asjp_portal.findings.affiliation_scores import Scorer, Scores, with_places
from asjp_portal.findings.affiliation_trials import Hiding
from asjp_portal.findings.known_families import KnownFamilies, Vocabulary
from benchmarks.measure import V20
from benchmarks.word_training import train_lexical

TRIALS = 20_000
# A family is drawn as often as its number of languages to this power.
SIZE_POWER = 0.5
# In a known family, a new language is seldom of a new genus. So subgroups learn from few such trials.
NEW_GENUS = 0.1
UNITS = 8
# On the squared weights. The trials are many but their families few, so a weak penalty lets those be learnt.
FAMILY_PENALTY, SUBGROUP_PENALTY = 3e-3, 1e-3
# Of each trial's wrong families, the fit sees the best ones and a weighted sample of the others.
RIVALS, OTHERS = 12, 12


def benchmark_languages(vocabulary):
    """One list for each ISO code of a natural language, and whether its family's name begins with A to M."""
    selection = vocabulary.selection
    lists = KnownFamilies(vocabulary, (each for each in selection.used if selection.lists[each].iso)).lists
    initials = [anyascii(selection.classification.ancestry[each][0].label)[0].upper() for each in lists]
    return lists, np.array(initials) <= "M"


def family_folds(hiding, count):
    """For each language. Families are dealt out in the order of their numbers of genera."""
    genera = [len(set(hiding.genus[hiding.family == each])) for each in range(len(hiding.known.families))]
    return (np.argsort(np.argsort(genera, kind="stable")) % count)[hiding.family]


def train(vocabulary, lists):
    """Sees no word of any other list."""
    return Model(train_lexical(vocabulary, lists), *fit_networks(*examples(vocabulary, lists)))


def fit_networks(families, subgroups):
    """The last two features of a family are of its place."""
    by_words = [(features[:, :-2], weights, right) for features, weights, right in families]
    placed = [each for each in families if np.isfinite(each[0]).all()]
    return map(fit_network, (by_words, placed, subgroups), (FAMILY_PENALTY, FAMILY_PENALTY, SUBGROUP_PENALTY))


def examples(vocabulary, lists):
    """Each trial is scored with word weights that were fitted without its family."""
    selection, rng = vocabulary.selection, np.random.default_rng(0)
    glottolog = KnownFamilies(vocabulary, lists)
    folds = family_folds(Hiding(glottolog), 2)
    wals = KnownFamilies(vocabulary, lists, selection.classifications["wals"])
    families, subgroups = [], []
    for fold in 0, 1:
        held_out = glottolog.lists[folds == fold]
        lexical = train_lexical(vocabulary, np.setdiff1d(lists, held_out))
        for known, share in (glottolog, 0.4), (wals, 0.3):
            trials = _Trials(Scorer(known, lexical), held_out, known is glottolog)
            for kind, prior in PRIOR.items():
                for some_families, some_subgroups in trials.run(kind, round(TRIALS * share * prior), rng):
                    families += some_families
                    subgroups += some_subgroups
    return families, subgroups


class _Trials:
    """An example is the options' features, the logarithms of their weights, and the right one or -1."""

    def __init__(self, scorer, held_out, teaches_families):
        self.scorer, self.known, self.hiding = scorer, scorer.known, Hiding(scorer.known)
        self.held_out = np.flatnonzero(np.isin(self.known.lists, held_out))
        self.teaches_families = teaches_families

    def run(self, kind, count, rng):
        hidden = "language" if kind == "shuffled" else kind
        eligible = np.intersect1d(self.hiding.eligible(hidden), self.held_out)
        weights = self.hiding.family_size[eligible] ** (SIZE_POWER - 1)
        drawn, seed = rng.choice(eligible, count, p=weights / weights.sum()), rng.integers(1 << 32)
        return in_blocks(
            lambda block: self._block(kind, hidden, drawn[block], np.random.default_rng([seed, block.start])),
            count,
        )

    def _block(self, kind, hidden, languages, rng):
        cells = self.known.vocabulary.cells[self.known.lists[languages]]
        visible = self.hiding.visible(hidden, languages)
        lists = self.known.lists[languages]
        apart = self.known.kilometres(lists, visible)
        for lane, language in enumerate(languages):
            if kind == "shuffled":
                cells[lane] = rng.permutation(cells[lane])
                # Affixes and repeated words make a list resemble itself under any meanings.
                visible[lane, language] = rng.random() < 0.5
            if rng.random() < 0.35:
                cells[lane, rng.permutation(cells.shape[1])[: rng.integers(1, 36)]] = -1
            if rng.random() < 0.4:
                visible[lane] &= self._smaller_data(self.hiding.family[language], apart[lane], rng)
        scores = Scores(self.scorer, cells, visible)
        families, subgroups = [], []
        table = with_places(scores.family_features(), self.known.kilometres(lists, visible))
        for lane, features in enumerate(table):
            family, offered = self.hiding.family[languages[lane]], np.flatnonzero(scores.offered[lane])
            right = family if family in offered and kind != "shuffled" else -1
            if len(offered) and self.teaches_families:
                families.append(_sampled(features, offered, right, rng))
            if right >= 0 and (kind != "genus" or rng.random() < NEW_GENUS):
                subgroups += self._descent(scores, lane, lists[lane])
        return families, subgroups

    def _smaller_data(self, family, kilometres, rng):
        """From one family up, of the world or of the list's region, and often with few of their languages."""
        count = len(self.known.families)
        order = np.argsort(kilometres, kind="stable") if rng.random() < 0.5 else rng.permutation(count)
        others = order[: int(count ** rng.random())]
        # As often as not, the list's family takes the place of one of them.
        kept = np.isin(self.hiding.family, [family, *others[rng.integers(2) :]])
        most = np.exp(rng.uniform(1, 7))
        return kept & (rng.random(len(kept)) < most / self.hiding.family_size)

    def _descent(self, scores, lane, index):
        path = [self.known.node_of[group] for group in self.known.classification.ancestry[index]]
        for node, below in zip(path, [*path[1:], -1], strict=True):
            children, features = scores.subgroup_features(lane, node)
            right = children.tolist().index(below) if below in children else -1
            if len(children):
                yield features, np.zeros(len(children)), right
            if right < 0:
                return


def _sampled(features, offered, right, rng):
    wrong = offered[offered != right]
    ranked = wrong[np.argsort(-features[wrong, :3].sum(1))]
    rest = rng.permutation(ranked[RIVALS:])
    kept = [*[right][: int(right >= 0)], *ranked[:RIVALS], *rest[:OTHERS]]
    weights = np.zeros(len(kept))
    if len(rest) > OTHERS:
        weights[-OTHERS:] = np.log(len(rest) / OTHERS)
    return features[kept], weights, 0 if right >= 0 else -1


def fit_network(examples, penalty):
    """By the likelihood, which is what calibrates the probabilities."""
    features, offsets = (np.concatenate([each[part] for each in examples]) for part in (0, 1))
    counts, rights = np.array([(len(offset), right) for _, offset, right in examples]).T
    starts, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    chosen, width = (starts + rights)[rights >= 0], features.shape[1]
    cuts = np.cumsum([width, width * UNITS, UNITS])

    def network(values):
        direct, hidden, bias, output = np.split(values, cuts)
        return Network(direct, hidden.reshape(width, UNITS), bias, output)

    def loss(values):
        direct, hidden, bias, output = network(values)
        units = np.tanh(features @ hidden + bias)
        log_odds = features @ direct + units @ output + offsets
        highest = np.maximum(np.maximum.reduceat(log_odds, starts), 0)
        odds = np.exp(log_odds - highest[owner])
        totals = np.add.reduceat(odds, starts) + np.exp(-highest)
        errors = odds / totals[owner]
        errors[chosen] -= 1
        inner = errors[:, None] * (1 - units**2) * output
        gradient = np.concatenate(
            [errors @ features, (features.T @ inner).ravel(), inner.sum(0), errors @ units]
        )
        misfit = (np.log(totals) + highest).sum() - log_odds[chosen].sum()
        return misfit / len(counts) + penalty * values @ values / 2, gradient / len(counts) + penalty * values

    start = np.random.default_rng(0).normal(0, 0.3, cuts[-1] + UNITS)
    return network(
        scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    )


def write(model):
    def rounded(values):
        return [*map(rounded, values)] if np.ndim(values) else float(f"{values:.5g}")

    words, retention, profile = model.lexical
    parts = {"words": words, "profile": profile, **{name: getattr(model, name) for name in Model._fields[1:]}}
    tables = {name: part._asdict() for name, part in parts.items()} | {"retention": retention}
    stored = {name: {key: rounded(each) for key, each in table.items()} for name, table in tables.items()}
    MODEL_FILE.write_text(json.dumps(stored, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    vocabulary = Vocabulary(asjp_portal.load(V20).selection)
    lists, early = benchmark_languages(vocabulary)
    write(train(vocabulary, np.sort(lists[early])))
