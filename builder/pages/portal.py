"""One build of the site, from top to bottom."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from plotly.offline import get_plotlyjs

from builder import progress
from builder.analysis import Analysis
from builder.exports.files import write_text
from builder.exports.manifest import write_manifest
from builder.pages import inserts, urls
from builder.pages.browser_data import write_browser_data
from builder.pages.concepts import write_concepts
from builder.pages.downloads import write_downloads
from builder.pages.families import write_families
from builder.pages.languages import write_languages
from builder.pages.site import Site
from builder.summary import not_in_tree


class Portal:
    def __init__(self, analysis: Analysis, name: str, template_folders: Sequence[str]) -> None:
        self.site = Site(analysis, name, template_folders)
        self._downloads: dict[str, tuple[str, int]] = {}

    def write(self, folder: Path) -> None:
        """Everything but the prose pages and the stylesheets and scripts, which are MkDocs' work."""
        site, analysis = self.site, self.site.analysis
        _ = analysis.ldnd  # on all cores, before anything else competes for them
        # The downloads are mostly compiled code, so they run beside the templates.
        with ThreadPoolExecutor(1) as background:
            pending = background.submit(write_downloads, analysis, folder)
            write_languages(site, folder)
            files = write_families(site, folder)
            write_concepts(site, folder)
            with progress.step("Writing downloads"):
                downloads = pending.result()
                write_browser_data(site, folder)
        files += [folder / url for url in downloads.values()]
        missing = not_in_tree(analysis.selection, analysis.world_tree)
        write_manifest(
            folder / urls.MANIFEST, analysis.selection, folder, files, measure="ldnd", not_in_tree=missing
        )
        downloads["manifest"] = urls.MANIFEST
        self._downloads = {kind: (url, (folder / url).stat().st_size) for kind, url in downloads.items()}
        write_text(folder / urls.PLOTLY, get_plotlyjs())

    def fill_in(self, html: str, url: str) -> str:
        def insert(marker: re.Match[str]) -> str:
            context = inserts.CONTEXTS[marker[1]](self.site) if marker[1] in inserts.CONTEXTS else {}
            return self.site.render(f"inserts/{marker[1]}.html", url, files=self._downloads, **context)

        return re.sub(r"<!-- portal:([a-z-]+) -->", insert, html)
