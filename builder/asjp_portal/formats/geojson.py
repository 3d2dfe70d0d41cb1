"""The places of lists as GeoJSON (RFC 7946)."""

import json
from collections.abc import Iterable
from pathlib import Path

from asjp_portal.runtime.files import write_text
from asjp_portal.wordlists.selection import Selection


def write_geojson(path: Path, selection: Selection, lists: Iterable[int]) -> int:
    """A list without coordinates is a feature without geometry. Returns how many have a place."""
    features, classification = [], selection.classification
    for index in lists:
        each, family = selection.wordlists.lists[index], classification.family_of(index)
        properties = {
            "id": each.id,
            "name": each.name,
            "iso": each.iso or None,
            "glottocode": each.glottocode or None,
            "family": family.name if family else None,
            "classification": " > ".join(group.name for group in classification.ancestry[index]),
            "items": int(selection.attested[index]),
            "in_matrix": not selection.reasons[index],
        }
        point = {"type": "Point", "coordinates": each.place[::-1]} if each.place else None
        features.append({"type": "Feature", "geometry": point, "properties": properties})
    write_text(
        path, json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False) + "\n"
    )
    return sum(feature["geometry"] is not None for feature in features)
