"""The table behind the page of countries."""

from functools import partial

import numpy as np

from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site


def jobs(site: Site) -> list[Job]:
    return [partial(_write_countries, site)]


def _write_countries(site: Site) -> None:
    """The distances are in ten-thousandths, with -1 for none: of each country to those up to itself."""
    regions = site.countries.regions
    countries = [
        {
            **region.country._asdict(),
            "coverage": round(region.coverage, 4),
            "languages": [
                (each.name, each.share, each.is_official, each.meaning.list, each.meaning.note)
                for each in region.languages
            ],
        }
        for region in regions
    ]
    distances = {
        name: np.nan_to_num(np.rint(matrix[np.tril_indices(len(regions))] * 10_000), nan=-1)
        .astype(int)
        .tolist()
        for name, matrix in (site.countries.distances.items() if regions else ())
    }
    site.write_json(f"{urls.DATA}countries.json", {"countries": countries, "distances": distances})
