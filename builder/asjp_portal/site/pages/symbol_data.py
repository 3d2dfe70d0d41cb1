"""The key to ASJPcode, which the tools show beside their words."""

from functools import partial

from asjp_portal.runtime import resources
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site


def jobs(site: Site) -> list[Job]:
    key = [(row["symbol"], row["sound"]) for row in resources.table("asjpcode.csv")]
    return [partial(site.write_json, f"{urls.DATA}asjpcode.json", key)]
