"""Names that tables of countries use in place of CLDR's, for the page of countries."""

from functools import partial

from asjp_portal.runtime import resources
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site


def jobs(site: Site) -> list[Job]:
    codes = {row["name"]: row["iso2"] for row in resources.table("country-names.csv")}
    return [partial(site.write_json, f"{urls.DATA}country-names.json", codes)]
