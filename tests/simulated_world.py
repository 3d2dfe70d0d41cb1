"""Families with known histories, for the findings to recover."""

import json
from dataclasses import dataclass, replace

import numpy as np
from support import select, selection_of, write_csv

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.results import Findings
from asjp_portal.wordlists.model import Doculect

CONSONANTS, VOWELS = list("ptkbdgmnNsSxhlrwyfvzCj"), list("ieEauo")
GENERA, LANGUAGES = 3, 4


def new_word(rng, sounds=CONSONANTS, syllables=None):
    return "".join(rng.choice(sounds) + rng.choice(VOWELS) for _ in range(syllables or rng.integers(2, 4)))


def descend(rng, words, loss, sounds=CONSONANTS):
    """Each word is replaced with its item's chance of `loss`, or else may change its last vowel."""
    return {
        item: new_word(rng, sounds)
        if rng.random() < loss[item]
        else word[:-1] + (rng.choice(VOWELS) if rng.random() < 0.2 else word[-1])
        for item, word in words.items()
    }


@dataclass
class World:
    doculects: list
    words: list
    loss: dict

    def findings(self, typology=None, **settings):
        plain = selection_of(self.words)
        wordlists = replace(plain.wordlists, lists=self.doculects)
        selection = select(wordlists, {"items": plain.settings.items, "min_items": 1} | settings)
        return Findings(Analysis(selection), typology)

    def of_family(self, number):
        return [index for index, each in enumerate(self.doculects) if each.wals[0] == f"Family {number}"]

    def shuffled(self, seed, *, by_family=False):
        """With meanings permuted. By family, relatives keep their common words, so chance matches cluster."""
        words = []
        for index, own in enumerate(self.words):
            rng = np.random.default_rng([seed, index // (GENERA * LANGUAGES) if by_family else index])
            words.append(dict(zip(own, rng.permutation(list(own.values())).tolist(), strict=True)))
        return replace(self, words=words)


def simulate(seed=0, families=12, items=40, linked=None):
    """Families 2k and 2k + 1 are neighbours that share their consonants. `linked` ones share an ancestor."""
    rng = np.random.default_rng(seed)
    loss = dict(enumerate(rng.permutation(np.linspace(0.03, 0.65, items)), 1))
    doculects, lists, ancestors = [], [], {}
    for family in range(families):
        if family % 2 == 0:
            sounds = rng.choice(CONSONANTS, 14, replace=False).tolist()
        ancestors[family] = {item: new_word(rng, sounds) for item in loss}
        if linked and family == linked[1]:
            ancestors[family] = descend(rng, ancestors[linked[0]], dict.fromkeys(loss, 0.65), sounds)
        for genus in range(GENERA):
            parent = descend(rng, ancestors[family], loss, sounds)
            for _ in range(LANGUAGES):
                lineage, name = (f"Family {family}", f"Genus {family} {genus}"), f"L{len(lists)}"
                place = rng.uniform(0, 2), family // 2 * 55 - 160 + rng.uniform(0, 2)
                doculects.append(Doculect(name, name, place=place, wals=lineage, glottolog=lineage))
                lists.append(descend(rng, parent, loss, sounds))
    return World(doculects, lists, loss)


def structure_dataset(folder, values, languages=None):
    """`values` are (language, feature, value), and `languages` (ID, ISO code, Glottocode, family, genus)."""
    tables = {"ValueTable": (["languageReference", "parameterReference", "value"], values)}
    if languages:
        tables["LanguageTable"] = ["id", "iso639P3code", "glottocode", "family", "genus"], languages
    folder.mkdir(parents=True, exist_ok=True)
    described, terms = [], "http://cldf.clld.org/v1.0/terms.rdf#"
    for component, (header, rows) in tables.items():
        write_csv(folder / f"{component}.csv", [header, *rows])
        schema = {"columns": [{"name": name, "propertyUrl": terms + name} for name in header]}
        described.append(
            {"url": f"{component}.csv", "dc:conformsTo": terms + component, "tableSchema": schema}
        )
    metadata = {"rdf:ID": folder.name, "dc:title": "Made-up <b>features</b>", "tables": described}
    (folder / "StructureDataset-metadata.json").write_text(json.dumps(metadata))
    return folder
