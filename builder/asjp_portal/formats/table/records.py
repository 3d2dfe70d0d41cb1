"""A list's metadata as people type it into a table. What is optional and cannot be read is left blank."""

import re
from collections import Counter, defaultdict
from typing import Any

from asjp_portal.formats import fields
from asjp_portal.formats.table.contents import Record, loosely
from asjp_portal.wordlists.model import Doculect, Notice, Reading

_CODES = {
    "iso": ("[a-z]{2}[a-z0-9]", "an ISO 639-3 code"),
    "glottocode": ("[a-z0-9]{4}[0-9]{4}", "a Glottocode"),
}
_ROUGHLY = re.compile(
    r"^(?:ca?\.?|circa|about|approx\.?|approximately|around|[~≈]) *| *(?:\+|speakers|\(.*\))$"
)
_WHOLE_NUMBER = re.compile("-?[0-9]{1,12}").fullmatch
_LIVING = "", "no", "n", "false", "0", "0.0", "living", "alive"


def name_dialects(records: list[Record]) -> None:
    """A dialect is a list of its own in its language's group, named for both if it has a namesake."""
    languages = [loosely(record.values.get("language", "")) for record in records]
    if all(languages) and len(set(languages)) == len(languages):
        return
    dialects = Counter(loosely(record.values.get("dialect", "")) for record in records)
    ids = Counter(record.values.get("id") for record in records)
    for values in (record.values for record in records if "dialect" in record.values):
        dialect, language = values["dialect"], values.get("language", "")
        name = f"{language} {dialect}".strip() if dialects[loosely(dialect)] > 1 else dialect
        if "id" in values and ids[values["id"]] > 1:
            name = values["id"] = f"{values['id']} {dialect}"
        # Beside an ID and no language, it may only say where the list was taken.
        if language or "id" not in values:
            values.setdefault("name", name)
        values.setdefault("id", name)
        if language and loosely(language) != loosely(name):
            values.setdefault("group", language)


def doculect_of(record: Record, reading: Reading, notices: list[Notice]) -> Doculect:
    given, where = record.values, record.place
    list_id = " ".join((given.get("id") or given.get("language") or given.get("name", "")).split())
    row = defaultdict(str, given)

    def leave_blank(role: str, kind: str, topic: str, remedy: str) -> None:
        message = f"passed over {row.pop(role)!r}, which is not {kind}"
        public = f"passed over a cell that is not {kind}"
        notices.append(Notice(where, list_id, "", message, topic, remedy, public=public))

    # LingPy's column GLOTTOLOG holds codes, not paths.
    if re.fullmatch(_CODES["glottocode"][0], row["glottolog"].lower()):
        code = row.pop("glottolog")
        row["glottocode"] = row["glottocode"] or code
    for role, (pattern, kind) in _CODES.items():
        row[role] = row[role].rstrip(".")
        if row[role] and not re.fullmatch(pattern, row[role].lower()):
            leave_blank(role, kind, "Codes", "Look it up at glottolog.org.")
    if (speakers := _speakers(row["speakers"])) is None:
        leave_blank("speakers", "a number of speakers", "Reading", "Give one whole number.")
    if (extinction := _extinction(row["extinct"].lower())) is None:
        leave_blank("extinct", "a time of extinction", "Reading", "Write recent, long or a year.")
    wals = f"{row['wals_family'].rstrip('.')}.{row['wals_genus']}" if row["wals_family"] else row["wals"]
    subgroups = fields.groups(row["subgroup"])
    return Doculect(
        id=list_id,
        name=" ".join((given.get("name") or given.get("language") or list_id).split()),
        iso=fields.iso_code(row["iso"]),
        stand_in_code=fields.stand_in_code(row["iso"]),
        glottocode=row["glottocode"].lower(),
        wals_code=row["wals_code"].lower(),
        macroarea=row["macroarea"],
        place=fields.optional_place(row["latitude"], row["longitude"], where, list_id, reading, notices),
        glottolog=fields.groups(row["glottolog"]) or fields.groups(row["family"]) + subgroups,
        wals=fields.groups(wals) if ">" in wals else fields.wals_lineage(wals),
        ethnologue=fields.groups(row["ethnologue"]),
        has_own_path=not row["glottolog"] and bool(row["family"] or subgroups),
        subgroups=subgroups + fields.lineage(row["group"], ">"),
        sources=fields.lineage(row["sources"], " | "),
        transcribers=row["transcribers"],
        origin=where,
        **(fields.vitality(speakers or 0) | (extinction or {})),
    )


def _speakers(text: str) -> int | None:
    text = re.sub(r"[.,]00?$", "", _ROUGHLY.sub("", text.lower()).replace("−", "-"))
    if re.fullmatch(r"-?[0-9]{1,3}([,.' ’][0-9]{2,3})*[,.' ’][0-9]{3}", text):
        text = re.sub(r"[^-0-9]", "", text)
    elif re.fullmatch(r"[0-9](\.[0-9]+)?e\+?0?[0-9]", text):
        text = str(round(float(text)))
    return int(text or 0) if not text or _WHOLE_NUMBER(text) else None


def _extinction(text: str) -> dict[str, Any] | None:
    if text in _LIVING:
        return {}
    if text in ("recent", "long", "extinct") or fields.is_true(text):
        return {"extinct": "long" if text == "long" else "recent"}
    year = _ROUGHLY.sub("", text)
    return {"extinct": "recent", "extinction_year": int(year)} if _WHOLE_NUMBER(year) else None
