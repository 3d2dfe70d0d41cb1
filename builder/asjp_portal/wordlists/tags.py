"""Language tags and everyday names, from Unicode CLDR and our own tables, whatever lists the data has."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from asjp_portal.runtime import resources
from asjp_portal.wordlists import iso639

# The browser is given these patterns, so they must be JavaScript's too. They take small letters.
GLOTTOCODE = re.compile(r"""^[\s"'(\[]*([a-z0-9]{4}[0-9]{4})[\s"'.,;)\]]*$""")


@cache
def tag_pattern() -> re.Pattern[str]:
    """Language, extended language, script and region, of BCP 47, FLORES or a POSIX locale.

    It takes only subtags that exist, or a name such as Ao-Naga would be a tag.
    """
    english = Locale("en")
    scripts, regions, variants = (
        "|".join(sorted(str(key).lower() for key in names))
        for names in (english.scripts, [*english.territories, "uk", "xx"], english.variants)
    )
    extended = "|".join(sorted({key[-3:] for key in special_tags() if re.search("_[a-z]{3}$", key)}))
    return re.compile(
        rf"^([a-z]{{2,3}})(?=[-_])(?:[-_]({extended}))?(?:[-_]({scripts}))?(?:[-_]({regions}))?"
        rf"(?:[-_](?:{variants}|[a-z]{{4}}[0-9]{{4}}))*(?:-[utx]-.+|[.@].+)?$"
    )


def code_keys(text: str) -> list[str]:
    """What to look up in the table of codes, the most exact first. Empty if the text is no code."""
    if code := iso639.code_in(text):
        return [code]
    text = text.strip().lower()
    if glottocode := GLOTTOCODE.match(text):
        return [glottocode[1]]
    if not (tag := tag_pattern().match(text)):
        return []
    language, extended, *others = tag.groups()
    if extended:
        return [f"{language}_{extended}"]
    return [*(f"{language}_{each}" for each in others if each), language]


def folded(name: str) -> str:
    """Without case, accents or punctuation. The spaces stay, or the codes "en de" would be the name Ende."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(each for each in letters if not unicodedata.category(each).startswith("M"))
    plain = re.sub("['’ʼ]", "", name).lower()
    return re.sub(r"[\W_]+", " ", plain).strip() or plain.strip()


@cache
def special_tags() -> dict[str, str]:
    """The tags whose second part changes the language, as in fa_af and zh_yue, with its ISO code."""
    members = {
        f"{code}_{member}": member
        for code, language in iso639.languages().items()
        if len(code) == 2
        for member in language.members
    }
    return members | {row["tag"]: row["iso"] for row in resources.table("language-tags.csv")}


def language_of_tag(tag: str) -> iso639.Language | None:
    languages = iso639.languages()
    found = (languages.get(special_tags().get(key, key)) for key in code_keys(tag))
    return next(filter(None, found), None)


@cache
def everyday_names() -> dict[str, str]:
    """ISO codes, by the folded English name."""
    names = {
        folded(name): language.code
        for tag, name in sorted(Locale("en").languages.items())
        if (language := language_of_tag(tag))
    }
    return names | {name: codes[0] for name, codes in further_names().items() if len(codes) == 1}


@cache
def further_names() -> dict[str, list[str]]:
    """Those that CLDR lacks. Some, such as Ndebele, are of several languages."""
    return {folded(row["name"]): row["iso"].split() for row in resources.table("language-names.csv")}


@cache
def cldr_equivalents() -> dict[str, str]:
    """The code that CLDR puts in place of another: a withdrawn one's successor, a member's macrolanguage."""
    languages = iso639.languages()
    return {
        languages[old].code: languages[new].code
        for old, new in get_global("language_aliases").items()
        if old in languages and new in languages and languages[old].code != languages[new].code
    }


@cache
def chief_members() -> dict[str, str]:
    """The language that a macrolanguage means in CLDR, as Chinese means Mandarin."""
    languages = iso639.languages()
    return {new: old for old, new in cldr_equivalents().items() if old in languages[new].members}


class StandIn(NamedTuple):
    iso: str
    # The ID of the one list of that language that may stand in, or "" for any.
    list_id: str
    relation: str


@cache
def stand_ins() -> dict[str, StandIn]:
    """By ISO code and by Glottocode."""
    return {
        code: StandIn(row["stand_in"], row["list"], row["relation"])
        for row in resources.table("stand-ins.csv")
        for code in (row["iso"], row["glottocode"])
        if code
    }
