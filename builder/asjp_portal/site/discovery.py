"""What search engines and lost visitors get: a sitemap, a 404 page and a description of the data set."""

from collections.abc import Iterable
from itertools import count, islice
from typing import Any
from urllib.parse import quote, urlsplit
from xml.sax.saxutils import escape

from asjp_portal import __version__
from asjp_portal.runtime.files import write_text
from asjp_portal.site.rendering import Site

_SITEMAP_LIMIT = 50_000
_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
_FORMATS = {"csv": "text/csv", "gz": "application/gzip", "json": "application/json"}


def write_sitemap(site: Site, files: Iterable[str]) -> None:
    """Only where the site's address is known, since a sitemap allows no relative one."""
    home = site.identity.url
    if not home:
        return
    pages = (name.removesuffix("index.html") for name in files if name.rpartition("/")[2] == "index.html")
    parts = list(iter(lambda: list(islice(pages, _SITEMAP_LIMIT)), []))

    def write(name: str, kind: str, entry: str, addresses: Iterable[str]) -> str:
        lines = "".join(f"<{entry}><loc>{escape(home + quote(each))}</loc></{entry}>\n" for each in addresses)
        write_text(
            site.folder / name,
            f'<?xml version="1.0" encoding="UTF-8"?>\n<{kind} xmlns="{_NAMESPACE}">\n{lines}</{kind}>\n',
        )
        return name

    if len(parts) == 1:
        write("sitemap.xml", "urlset", "url", parts[0])
    else:
        names = [
            write(f"sitemap-{number}.xml", "urlset", "url", part) for number, part in zip(count(1), parts)
        ]
        write("sitemap.xml", "sitemapindex", "sitemap", names)


def write_not_found(site: Site) -> None:
    """A host shows it at any depth, so its links start from the site's path."""
    root = urlsplit(site.identity.url).path or "/"
    write_text(site.folder / "404.html", site.render("404.html", "404.html", root=root))


def dataset(site: Site, downloads: Iterable[str]) -> dict[str, Any]:
    """schema.org's Dataset, for the home page."""
    selection, home = site.selection, site.identity.url
    provenance = selection.wordlists.provenance
    description = {
        "@context": "https://schema.org",
        "@type": "Dataset",
        "name": f"{site.identity.name}: lexical distances between languages",
        "description": f"Normalised Levenshtein distances (LDND) and trees for {len(selection.used):,} word"
        f" lists, computed with asjp-portal {__version__} from: {provenance.title}."
        + " The lists are model-transcribed and not fit to cite."
        * provenance.model_transcribed,
        "url": home,
        "version": site.stamp,
        "license": provenance.licence if provenance.licence.startswith("https://") else "",
        "citation": provenance.citation,
        "isAccessibleForFree": True,
        "variableMeasured": "LDND",
        "distribution": [
            {
                "@type": "DataDownload",
                "contentUrl": home + url,
                "encodingFormat": _FORMATS.get(url.rpartition(".")[2], "text/plain"),
            }
            for url in downloads
        ],
    }
    return {key: value for key, value in description.items() if value}
