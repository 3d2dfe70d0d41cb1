"""The table of codes and names, for the browser's pickers and its paste box."""

from functools import partial

from asjp_portal.formats.language_tables import CODE_HEADINGS, LABEL_HEADINGS
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site
from asjp_portal.wordlists import tags
from asjp_portal.wordlists.codes import ID_PREFIX
from asjp_portal.wordlists.meanings import Meaning


def jobs(site: Site) -> list[Job]:
    return [partial(_write_codes, site)]


def _write_codes(site: Site) -> None:
    """Each code and name has the number of a meaning. The pickers need only its list, and not the notes."""
    numbers: dict[Meaning, int] = {}

    def numbered(meanings: dict[str, Meaning]) -> dict[str, int]:
        return {key: numbers.setdefault(each, len(numbers)) for key, each in meanings.items()}

    table = {
        "codes": numbered(site.codes.all_codes()),
        "names": numbered(site.codes.all_names()),
        "lists": [each.list for each in numbers],
        "tag": tags.tag_pattern().pattern,
        "glottocode": tags.GLOTTOCODE.pattern,
        "yieldingIds": list(filter(site.codes.yields_to_name, site.codes.ids)),
        "idPrefix": ID_PREFIX,
    }
    site.write_json(f"{urls.DATA}codes.json", table)
    notes = {
        "meanings": [[each.matched_by, each.note, *each.offers] for each in numbers],
        "codeHeadings": CODE_HEADINGS,
        "labelHeadings": LABEL_HEADINGS,
    }
    site.write_json(f"{urls.DATA}code-notes.json", notes)
