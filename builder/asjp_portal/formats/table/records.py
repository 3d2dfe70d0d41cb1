"""A list's metadata as people type it into a table."""

import re
from collections import defaultdict
from typing import Any

from asjp_portal.formats import fields
from asjp_portal.formats.table.contents import Record
from asjp_portal.wordlists.model import Doculect, Lineage, Notice, Reading

_CODES = {
    "iso": ("[a-z]{2}[a-z0-9]", "an ISO 639-3 code"),
    "glottocode": ("[a-z0-9]{4}[0-9]{4}", "a Glottocode"),
}


def doculect_of(record: Record, reading: Reading, notices: list[Notice]) -> Doculect:
    given, where = record.values, record.place
    list_id = " ".join((given.get("id") or given.get("language") or given.get("name", "")).split())
    row = defaultdict(str, given)
    for role, (pattern, kind) in _CODES.items():
        row[role] = row[role].rstrip(".")
        if row[role] and not re.fullmatch(pattern, row[role].lower()):
            message = f"passed over {row.pop(role)!r}, which is not {kind}"
            remedy, public = "Look it up at glottolog.org.", f"passed over a cell that is not {kind}"
            notices.append(Notice(where, list_id, "", message, "Codes", remedy, public=public))
    vitality: dict[str, Any] = {}
    with reading.going_on():
        vitality = _vitality(row["speakers"], row["extinct"].lower(), where)
    wals = f"{row['wals_family'].rstrip('.')}.{row['wals_genus']}" if row["wals_family"] else row["wals"]
    return Doculect(
        id=list_id,
        name=" ".join((given.get("name") or given.get("language") or list_id).split()),
        iso=fields.iso_code(row["iso"]),
        stand_in_code=fields.stand_in_code(row["iso"]),
        glottocode=row["glottocode"].lower(),
        wals_code=row["wals_code"].lower(),
        macroarea=row["macroarea"],
        place=fields.place(row["latitude"], row["longitude"], where, reading),
        glottolog=_lineage(row["glottolog"]) or _lineage(row["family"]) + _lineage(row["subgroup"]),
        wals=_lineage(wals) if ">" in wals else fields.wals_lineage(wals),
        ethnologue=_lineage(row["ethnologue"]),
        sources=fields.lineage(row["sources"], " | "),
        transcribers=row["transcribers"],
        origin=where,
        **vitality,
    )


def _lineage(text: str) -> Lineage:
    return fields.lineage(" ".join(text.split()), next((each for each in ">;" if each in text), ","))


def _vitality(speakers: str, extinct: str, where: str) -> dict[str, Any]:
    speakers = re.sub(r"[.,]00?$", "", speakers.replace("−", "-"))
    if re.fullmatch(r"-?[0-9]{1,3}([,.' ’][0-9]{2,3})*[,.' ’][0-9]{3}", speakers):
        speakers = re.sub(r"[^-0-9]", "", speakers)
    elif re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+?0?[0-9]", speakers):
        speakers = str(round(float(speakers)))
    found = fields.vitality(fields.whole_number(speakers, "speakers", where) or 0)
    if extinct in ("", "no", "n", "false", "0"):
        return found
    if extinct in ("recent", "long") or fields.is_true(extinct):
        return found | {"extinct": "long" if extinct == "long" else "recent"}
    year = fields.whole_number(extinct, "extinct, unless recent or long,", where)
    return found | {"extinct": "recent", "extinction_year": year}
