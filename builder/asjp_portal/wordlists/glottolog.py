"""An edition of Glottolog, and the lists' places in its tree."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from asjp_portal.wordlists.classification import name_key
from asjp_portal.wordlists.group_labels import ProperName, names_a_family
from asjp_portal.wordlists.model import Doculect, Lineage, Provenance, Wordlists


class Languoid(NamedTuple):
    name: str
    # "family", which any subgroup is too, "language" or "dialect".
    level: str
    iso: str
    # The Glottocode of a dialect's language, or of a language's or subgroup's group. Empty at the top.
    parent: str


@dataclass(frozen=True)
class Glottolog:
    provenance: Provenance
    # Of the languoids, for which it stands in the key of a cache.
    checksum: str
    languoids: dict[str, Languoid] = field(repr=False)

    def language_of(self, code: str) -> str:
        """A dialect's language. Any other Glottocode stays as it is."""
        languoid = self.languoids.get(code)
        return languoid.parent if languoid and languoid.level == "dialect" else code

    def groups_above(self, code: str) -> list[str]:
        """From the family down."""
        groups = []
        code = self.language_of(code)
        while code := self.languoids[code].parent:
            groups.append(code)
        return groups[::-1]

    def lineage(self, code: str) -> Lineage:
        """A group's ends with itself. An isolate is its own family."""
        groups = self.groups_above(code)
        if self.languoids[code].level == "family" or not groups:
            groups.append(self.language_of(code))
        return tuple(ProperName(self.languoids[group].name) for group in groups)

    @cached_property
    def by_iso(self) -> dict[str, str]:
        return {each.iso: code for code, each in self.languoids.items() if each.iso}


def in_current_tree(wordlists: Wordlists, glottolog: Glottolog | None) -> Wordlists:
    """A list without a current Glottocode follows its groups, so that no family appears under two names."""
    if not glottolog:
        return wordlists
    lists, languoids = wordlists.lists, glottolog.languoids
    lineages = {
        code: lineage
        for code in {each.glottocode for each in lists} & languoids.keys()
        # Glottolog keeps the codes that it has withdrawn under this heading.
        if (lineage := glottolog.lineage(code))[0] != "Bookkeeping"
    }
    successors: dict[str, Counter[str]] = defaultdict(Counter)
    for each in lists:
        if each.glottolog and each.glottocode in lineages:
            successors[name_key(each.glottolog[0])][lineages[each.glottocode][0]] += 1
    groups = {
        (lineage[0], name_key(name)): lineage[:depth]
        for _, lineage in sorted(lineages.items())
        for depth, name in enumerate(lineage, 1)
    }
    family_of = {key: family for family, key in groups}

    def placed(each: Doculect) -> Doculect:
        if lineage := lineages.get(each.glottocode):
            name = languoids[each.glottocode].name
            return replace(
                each, glottolog=lineage, family_name=str(lineage[0]), glottolog_name=name, has_own_path=False
            )
        keys = list(map(name_key, each.glottolog))
        if not keys or not names_a_family(each.glottolog[0]):
            return each
        if keys[0] in successors:
            [(family, _)] = successors[keys[0]].most_common(1)
        elif keys[0] in family_of and each.wals and not each.own:
            # A family of ASJP's that has become a subgroup, as Mongolic has.
            family = family_of[keys[0]]
        else:
            return each
        depth = max((depth for depth, key in enumerate(keys) if (family, key) in groups), default=0)
        known = groups.get((family, keys[depth]), (family,))
        return replace(each, glottolog=known + each.glottolog[depth + 1 :], family_name=str(family))

    return replace(wordlists, lists=list(map(placed, lists)))
