"""The table of codes and names: which list stands for whatever a user calls a language.

The browser gets it whole, and repeats only `Codes.meaning`.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.wordlists import iso639, tags
from asjp_portal.wordlists.classification import name_key
from asjp_portal.wordlists.lookup import close_names
from asjp_portal.wordlists.meanings import Meaning, Meanings, left_out_by_options
from asjp_portal.wordlists.selection import Selection
from asjp_portal.wordlists.tags import folded

# Before an ID that would be taken for a code.
ID_PREFIX = "id:"
NOT_FOUND = Meaning(note="Not found.", is_mistake=True)


class Codes:
    def __init__(self, selection: Selection, ldnd_of: Callable[[Indices], Matrix]) -> None:
        self.selection, self._meanings = selection, Meanings(selection, ldnd_of)
        # `nearest` can have a list twice: the user's own comes first, and the database's stays.
        self.ids = {each.id: index for index, each in enumerate(selection.lists)}

    def meaning(self, text: str) -> Meaning:
        """A code, else an ID in its exact spelling, else a name."""
        if text.startswith(ID_PREFIX) and text[len(ID_PREFIX) :] in self.ids:
            return self.of_id(text[len(ID_PREFIX) :])
        name = folded(text)
        named = self._of_name(name)
        # Aka-Bo is a language, and not the tag of Akan in Bolivia.
        keys = [] if named and " " in name else tags.code_keys(text)
        if coded := next(filter(None, map(self._of_code, keys)), None):
            return coded
        if text in self.ids and not self.yields_to_name(text):
            return self.of_id(text)
        if not named and tags.GLOTTOCODE.match(text.lower()):
            return self.unknown_glottocode
        return named or NOT_FOUND

    def yields_to_name(self, list_id: str) -> bool:
        """Whether an ID is also, in capitals, the name of another language, or of its own with a fuller list.

        ASJP's KAMBA is a language of New Guinea, and its IGBO is short.
        """
        selection, index, name = self.selection, self.ids[list_id], folded(list_id)
        is_short = selection.attested[index] < selection.settings.min_items
        if not (is_short or name in tags.everyday_names()) or selection.lists[index].own:
            return False
        named = self._of_name(name)
        if not named or not named.has_list:
            return False
        is_same_language = selection.languages[named.list] == selection.languages[index]
        if is_same_language:
            return bool(is_short) and named.list != index
        return name in tags.everyday_names() and bool(selection.lists[index].iso)

    def entries(self, text: str) -> list[str]:
        """Parted at commas, and between codes at spaces too, unless they spell a name such as Tai Dam."""
        if text in self.ids:
            return [text]
        entries = []
        for part in filter(None, map(str.strip, re.split("[,;\\t\\r\\n]", text))):
            words = part.split()
            are_codes = self.meaning(part) == NOT_FOUND and all(map(tags.code_keys, words))
            entries += words if are_codes else [part]
        return entries

    def of_id(self, list_id: str) -> Meaning:
        found = self._meanings.of_lists([self.ids[list_id]], "ID")
        return found._replace(is_mistake=not found.has_list)

    @property
    def unknown_glottocode(self) -> Meaning:
        if glottolog := self.selection.glottolog:
            return Meaning(note=f"No list has that Glottocode, and {glottolog.provenance.title} lacks it.")
        return Meaning(note="No list has that Glottocode. Dialects and subgroups need --glottolog.")

    def suggestions(self, text: str) -> list[str]:
        """The IDs of lists whose names are like the text, or like the name of the language that it codes."""
        language = tags.language_of_tag(text)
        if not language and tags.GLOTTOCODE.match(text.lower()):
            return []
        return close_names(language.name if language else text, self._usable_names)

    def namesakes(self, text: str, meaning: Meaning) -> list[int]:
        """The lists that were passed over: that with this very ID, or those whose name a code spells."""
        if text in self.ids and self.ids[text] != meaning.list and meaning.has_list:
            return [self.ids[text]]
        if not iso639.language_of(text):
            return []
        languages = self.selection.languages
        own = languages[meaning.list] if meaning.has_list else None
        spelled = self._by_list_name.get(iso639.code_in(text), ())
        return [index for index in spelled if languages[index] != own]

    def all_codes(self) -> dict[str, Meaning]:
        glottolog = self.selection.glottolog
        keys = {*iso639.languages(), *tags.special_tags(), *tags.stand_ins(), *self._meanings.by_code}
        keys.update(glottolog.languoids if glottolog else ())
        return {key: found for key in sorted(keys) if (found := self._of_code(key))}

    def all_names(self) -> dict[str, Meaning]:
        keys = {*tags.everyday_names(), *self._by_list_name, *self._by_language_name, *self._by_wals_code}
        return {key: found for key in sorted(keys) if (found := self._of_name(key))}

    def _of_code(self, key: str) -> Meaning | None:
        if tags.GLOTTOCODE.match(key):
            found = self._meanings.of_glottocode(key)
        else:
            language = iso639.languages().get(tags.special_tags().get(key, key))
            found = self._meanings.of_iso(language.code if language else key)
        return found if found.has_list or found.note else None

    def _of_name(self, key: str) -> Meaning | None:
        """An everyday name means its language. Any other name must fit one language only."""
        lists = self._by_list_name.get(key, [])
        if code := tags.everyday_names().get(key):
            found = self._of_language(code)
            uncoded = [index for index in lists if not self.selection.lists[index].iso]
            if found.has_list or not uncoded:
                return found if found.has_list else found._replace(offers=found.offers or tuple(lists))
            lists = uncoded
        if not lists and key in self._dropped_names:
            return left_out_by_options(self._dropped_names[key])

        codes = self._by_language_name.get(key, {})
        fitting = [self._of_language(code) for code in codes]
        by_language = defaultdict(list)
        for index in lists:
            if self.selection.languages[index] not in codes:
                by_language[self.selection.languages[index]].append(index)
        fitting += [self._meanings.of_lists(each, "name") for each in by_language.values()]
        if not fitting and key in self._by_wals_code:
            return self._meanings.of_lists(self._by_wals_code[key], "WALS code")
        usable = {each.list: each for each in reversed(fitting) if each.has_list}
        if len(usable) > 1:
            return Meaning(
                note="Several languages have that name.", offers=tuple(sorted(usable)), is_mistake=True
            )
        found_first = next(iter([*usable.values(), *fitting]), None)
        if found_first and found_first.has_list and any(not each.has_list for each in fitting):
            return found_first.through(found_first.matched_by, "A language without a list has that name too.")
        return found_first

    def _of_language(self, code: str) -> Meaning:
        is_glottocode = tags.GLOTTOCODE.match(code)
        found = self._meanings.of_glottocode(code) if is_glottocode else self._meanings.of_iso(code)
        if found.matched_by in ("ISO code", "Glottocode"):
            return found._replace(matched_by="name")
        return found

    @cached_property
    def _by_list_name(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, each in enumerate(self.selection.lists):
            for key in {folded(name) for name in {each.id, each.name}} - {""}:
                found[key].append(index)
        return found

    @cached_property
    def _by_language_name(self) -> dict[str, dict[str, None]]:
        """The languages, as ordered sets of codes, by their names in ISO 639 and Glottolog."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for each, code in zip(self.selection.lists, self.selection.languages, strict=True):
            if each.glottolog_name and code in self._meanings.by_code:
                found[folded(each.glottolog_name)][code] = None
        for code, language in iso639.languages().items():
            if code == language.code:
                # ISO 639 tells namesakes apart in brackets, as in Tonga (Zambia).
                for name in language.name, language.name.partition(" (")[0]:
                    found[folded(name)][code] = None
        for name, codes in tags.further_names().items():
            found[name].update(dict.fromkeys(codes))
        return found

    @cached_property
    def _by_wals_code(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, each in enumerate(self.selection.lists):
            if each.wals_code:
                found[folded(each.wals_code)].append(index)
        return found

    @cached_property
    def _dropped_names(self) -> dict[str, str]:
        return {folded(name): each.id for each in self._meanings.dropped for name in (each.id, each.name)}

    @cached_property
    def _usable_names(self) -> dict[str, str]:
        selection = self.selection
        return {
            name_key(name): each.id
            for each, items in zip(selection.lists, selection.attested, strict=True)
            if items >= selection.items_when_asked_for
            for name in (each.name, each.id)
        }
