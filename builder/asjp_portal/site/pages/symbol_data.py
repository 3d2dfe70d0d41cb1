"""The key to ASJPcode, by which the browser writes a word in approximate IPA."""

from functools import partial

from asjp_portal.runtime import resources
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site

_MODIFIERS_IN_IPA = {"*": "\N{COMBINING TILDE}", '"': "\N{MODIFIER LETTER APOSTROPHE}", "~": "", "$": ""}


def jobs(site: Site) -> list[Job]:
    symbols = [(row["symbol"], row["approximate"], row["sound"]) for row in resources.table("asjpcode.csv")]
    key = {"symbols": symbols, "modifiers": _MODIFIERS_IN_IPA}
    return [partial(site.write_json, f"{urls.DATA}asjpcode.json", key)]
