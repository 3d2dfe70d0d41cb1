"""Which list an ISO code or a Glottocode means. A stand-in comes only through a recorded relation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.wordlists import iso639, tags
from asjp_portal.wordlists.representatives import best_of_languages, preference
from asjp_portal.wordlists.selection import Selection

NO_LIST = -1
_OFFERED = 6


class Meaning(NamedTuple):
    """The list that a code or name leads to."""

    list: int = NO_LIST
    # Empty if there is no list.
    matched_by: str = ""
    note: str = ""
    # The lists that the user may want in its place.
    offers: tuple[int, ...] = ()
    # Not a language that the data lacks, but text that is unknown, ambiguous or at odds with the options.
    is_mistake: bool = False

    @property
    def has_list(self) -> bool:
        return self.list != NO_LIST

    def through(self, matched_by: str, note: str) -> "Meaning":
        return self._replace(matched_by=matched_by, note=f"{note} {self.note}".strip())


class Meanings:
    """`ldnd_of` gives the matrix of some lists, by which a subgroup's most central language is found."""

    def __init__(self, selection: Selection, ldnd_of: Callable[[Indices], Matrix]) -> None:
        self._selection, self._ldnd_of = selection, ldnd_of
        self.by_code: dict[str, list[int]] = defaultdict(list)
        for index, each in enumerate(selection.lists):
            for code in filter(None, (each.iso, each.glottocode)):
                self.by_code[code].append(index)
        kept = {each.id for each in selection.lists}
        # What the options that choose lists took away.
        self.dropped = [each for each in selection.wordlists.chosen_from if each.id not in kept]
        self._dropped_codes = {code: each.id for each in self.dropped for code in (each.iso, each.glottocode)}

    def of_lists(self, lists: Sequence[int], matched_by: str) -> Meaning:
        """The best of some lists of one language."""
        if not lists:
            return Meaning()
        selection = self._selection
        best = lists[0] if len(lists) == 1 else min(lists, key=lambda index: preference(selection, index))
        list_id, items, reason = selection.lists[best].id, selection.attested[best], selection.reasons[best]
        if items < selection.items_when_asked_for:
            needed = selection.items_when_asked_for
            return Meaning(note=f"{list_id} has {items} items, and needs {needed}. See --min-items.")
        if items < selection.settings.min_items:
            return Meaning(best, matched_by, f"{list_id} has only {items} items.")
        return Meaning(best, matched_by, f"ASJP marks {list_id} as {reason}." if reason else "")

    def of_iso(self, code: str) -> Meaning:
        """`code` is of part 3."""
        direct = self._coded(code, "ISO code")
        if direct.has_list or direct.is_mistake:
            return direct
        for related in self._stand_in, self._chief_member, self._cldr_equivalent, self._through_glottolog:
            if (found := related(code)).has_list or found.is_mistake:
                return found
        language = iso639.languages().get(code)
        if direct.note or not language:
            return direct
        if members := [found for each in language.members if (found := self._coded(each, "")).has_list]:
            note = f"{language.name} is a macrolanguage, and the member that it stands for has no list."
            return Meaning(note=note, offers=tuple(each.list for each in members[:_OFFERED]))
        return Meaning(note=f"{code} is the ISO 639 code of {language.name}, and no list has that code.")

    def of_glottocode(self, code: str) -> Meaning:
        direct = self._coded(code, "Glottocode")
        if direct.has_list or direct.is_mistake:
            return direct
        if (found := self._stand_in(code)).has_list:
            return found
        glottolog = self._selection.glottolog
        if not glottolog or code not in glottolog.languoids:
            return direct
        languoid = glottolog.languoids[code]
        if languoid.iso and (found := self._coded(languoid.iso, "Glottocode")).has_list:
            return found
        found = self._most_central(code) if languoid.level == "family" else self._of_same_language(code)
        if found.has_list:
            return found
        return Meaning(note=direct.note or found.note or f"{languoid.name} has no list.")

    def _coded(self, code: str, matched_by: str) -> Meaning:
        if code not in self.by_code and code in self._dropped_codes:
            return left_out_by_options(self._dropped_codes[code])
        return self.of_lists(self.by_code.get(code, ()), matched_by)

    def _stand_in(self, code: str) -> Meaning:
        if not (stand_in := tags.stand_ins().get(code)):
            return Meaning()
        lists = self.by_code.get(stand_in.iso, [])
        if stand_in.list_id:
            named = stand_in.list_id, stand_in.iso
            lists = [
                index for index, each in enumerate(self._selection.lists) if (each.id, each.iso) == named
            ]
        return self.of_lists(lists, "").through("stand-in", f"{stand_in.relation}.")

    def _chief_member(self, code: str) -> Meaning:
        if not (member := tags.chief_members().get(code)):
            return Meaning()
        found = self._coded(member, "")
        if found.is_mistake:
            return found
        if not found.has_list:
            found = self._stand_in(member)
        name = iso639.languages()[member].name
        return found.through("macrolanguage", f"CLDR takes the macrolanguage {code} for {name} ({member}).")

    def _cldr_equivalent(self, code: str) -> Meaning:
        other = tags.cldr_equivalents().get(code, "")
        found = self.of_lists(self.by_code.get(other, ()), "")
        return found.through("stand-in", f"CLDR puts {other} in place of {code}.")

    def _through_glottolog(self, code: str) -> Meaning:
        glottolog = self._selection.glottolog
        if not glottolog or code not in glottolog.by_iso:
            return Meaning()
        return self._of_same_language(glottolog.by_iso[code])

    def _of_same_language(self, code: str) -> Meaning:
        glottolog = self._selection.glottolog
        assert glottolog
        languoid, language = glottolog.languoids[code], glottolog.language_of(code)
        name, iso = glottolog.languoids[language].name, glottolog.languoids[language].iso
        lists = self.by_code.get(language) or self.by_code.get(iso) or self._by_language.get(language, [])
        if not (found := self.of_lists(lists, "")).has_list:
            return found
        if languoid.level == "dialect":
            return found.through("dialect", f"Glottolog has {languoid.name} as a dialect of {name}.")
        return found.through("stand-in", f"Glottolog counts this list as {name}.")

    def _most_central(self, code: str) -> Meaning:
        """The language with the least sum of LDND to the others, of the living ones if there are any."""
        selection, glottolog = self._selection, self._selection.glottolog
        assert glottolog
        members = self._by_group.get(code, [])
        members = [i for i in members if not selection.reasons[i] and not selection.kinds[i]] or members
        if not members:
            return Meaning()
        # In ten-thousandths, so that the order of summing decides no tie. A blank counts as chance.
        units = np.rint(np.nan_to_num(self._ldnd_of(np.array(members)), nan=1) * 10_000).astype(np.int64)
        central = members[units.sum(1).argmin()]
        name = glottolog.languoids[code].name
        note = f"The only language of the group {name} that has a list."
        if len(members) > 1:
            note = f"The most central of the {len(members):,} languages of the group {name} that have a list."
        return self.of_lists([central], "").through("subgroup", note)

    @cached_property
    def _by_language(self) -> dict[str, list[int]]:
        """The lists by the Glottocode of their language, those that are coded as dialects too."""
        glottolog = self._selection.glottolog
        assert glottolog
        return self._indexed(range(len(self._selection.lists)), lambda code: [glottolog.language_of(code)])

    @cached_property
    def _by_group(self) -> dict[str, list[int]]:
        """One list for each language of each group."""
        selection, glottolog = self._selection, self._selection.glottolog
        assert glottolog
        usable = np.flatnonzero(selection.attested >= selection.items_when_asked_for)
        return self._indexed(best_of_languages(selection, usable).values(), glottolog.groups_above)

    def _indexed(self, lists: Iterable[int], keys_of: Callable[[str], list[str]]) -> dict[str, list[int]]:
        glottolog, found = self._selection.glottolog, defaultdict(list)
        assert glottolog
        for index in lists:
            if (code := self._selection.lists[index].glottocode) in glottolog.languoids:
                for key in keys_of(code):
                    found[key].append(index)
        return found


def left_out_by_options(list_id: str) -> Meaning:
    return Meaning(note=f"The options that choose lists leave out {list_id}.", is_mistake=True)
