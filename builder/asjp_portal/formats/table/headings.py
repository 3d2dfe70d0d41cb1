"""What the headings of a table can mean."""

import re

_NAMES = {
    "id": "id|languageid|doculectid|listid|names",
    "language": "language|languages|doculect|languagename|lang|variety|dialect|lect|list|taxon|taxa",
    "name": "name",
    "iso": "iso|isocode|iso639|iso6393|iso6393code|iso639p3code|codeiso",
    "glottocode": "glottocode|glottologcode",
    "wals_code": "walscode|wcode|codewals",
    "macroarea": "macroarea",
    "latitude": "latitude|lat",
    "longitude": "longitude|lon|lng",
    "speakers": "speakers|pop|population",
    "extinct": "extinct",
    "glottolog": "glottolog|hh|classification|classificationglottolog",
    "family": "family|languagefamily",
    "subgroup": "subgroup|branch|genus|subfamily",
    "wals": "wals|classificationwals",
    "wals_family": "wlsfam",
    "wals_genus": "wlsgen",
    "ethnologue": "ethnologue|e|classificationethnologue",
    "sources": "source|sources",
    "transcribers": "transcriber|transcribers",
    "gloss": "concept|concepts|gloss|meaning|item|englishgloss|concepticongloss|parameter|parameterid",
    "concepticon": "concepticon|concepticonid",
    "number": "swadesh|swadeshnumber|swadeshno|swadeshid|itemnumber|itemno|number",
    "segments": "tokens|segments",
    "ipa": "ipa|formipa|ipaform|phonetic",
    "asjp": "asjp|asjpcode",
    "form": "form|forms|transcription",
    "word": "word|words|value|counterpart",
    "loan": "loan|loanword|isloan|borrowed|borrowing",
    "remark": "note|notes|comment|comments|remark|remarks|no|nr|row|index|pos|partofspeech|category|unnamed0",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split("|")}

IDENTITY = ("id", "language", "name")
METADATA = tuple(_NAMES)[: tuple(_NAMES).index("gloss")]
CONCEPT = ("gloss", "concepticon", "number")
# In order of preference.
WORD = ("segments", "ipa", "asjp", "form", "word")


def role_of(heading: str) -> str:
    if heading == "#":
        return "remark"
    plain = heading.casefold()
    if re.fullmatch(r"(?!english|concepticon)\w+[ _](gloss|translation)|orthograph(y|ic)|spelling", plain):
        return "remark"
    # "Latitude (degrees)", but not "name (noun)".
    return _ROLES.get(re.sub(r"[\W_]", "", plain)) or _ROLES.get(
        re.sub(r"(?<!name )\(.*|[\W_]", "", plain), ""
    )
