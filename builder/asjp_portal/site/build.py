"""One build of the site, from top to bottom: compute everything, then write the pages."""

import importlib
import pkgutil
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from asjp_portal.findings.results import Findings
from asjp_portal.formats.manifest import write_manifest
from asjp_portal.runtime import progress
from asjp_portal.runtime.cache import content_of
from asjp_portal.runtime.files import write_text
from asjp_portal.runtime.processes import in_processes
from asjp_portal.site import discovery, inserts, inspection, pages, urls
from asjp_portal.site.folder import files_in
from asjp_portal.site.pages.downloads import world_files
from asjp_portal.site.rendering import Identity, Job, Site

# Fewer are written before workers have loaded their kernels and templates.
_FEWEST_PAGES_FOR_WORKERS = 400


class Portal:
    def __init__(
        self, findings: Findings, identity: Identity, template_folders: Sequence[str], folder: Path
    ) -> None:
        self.site = Site(findings, identity, template_folders, folder)
        cache, templates = findings.analysis.cache, [content_of(Path(each)) for each in template_folders]
        self._cache = cache and cache.given(identity, templates)

    def write(self, previous: Path) -> None:
        """Everything but the prose pages and the stylesheets and scripts, which are MkDocs' work."""
        if self._copy_unchanged(previous):
            return
        site = self.site
        site.findings.compute_all()
        is_small = len(site.urls.languages) + len(site.urls.concepts) < _FEWEST_PAGES_FOR_WORKERS
        downloads = in_processes(_jobs(site), "Writing the pages and downloads", is_small=is_small)
        _write_manifest(site, [url for some in downloads for url in some or ()])
        # V8's hint to compile in the background, which shortens the page's pause while plotly starts.
        write_text(site.folder / urls.PLOTLY, "//# allFunctionsCalledOnLoad\n" + get_plotlyjs())
        discovery.write_not_found(site)
        if self._cache:
            self._cache.store("pages", {name: _state(site.folder / name) for name in files_in(site.folder)})

    def _copy_unchanged(self, previous: Path) -> bool:
        """After an edit of prose, the earlier site has these very pages, unless somebody changed them."""
        written = self._cache and self._cache.load("pages")
        if not isinstance(written, dict) or any(_state(previous / name) != written[name] for name in written):
            return False
        for name in progress.track(written, "Reusing the data pages", len(written)):
            (self.site.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(previous / name, self.site.folder / name)
        return True

    def fill_in(self, html: str, url: str) -> str:
        """Replaces each `<!-- portal:NAME -->` of a prose page."""
        site = self.site

        def insert(marker: re.Match[str]) -> str:
            values = inserts.VALUES[marker[1]](site) if marker[1] in inserts.VALUES else {}
            addresses = world_files(site) | {"manifest": urls.MANIFEST}
            files = {kind: site.download(address) for kind, address in addresses.items()}
            dataset = discovery.dataset(site, addresses.values())
            return site.render(f"inserts/{marker[1]}.html", url, files=files, dataset=dataset, **values)

        return re.sub(r"<!-- portal:([a-z-]+) -->", insert, html)

    def finish(self) -> list[str]:
        """Once MkDocs has added the prose. Returns what is wrong with the site."""
        files = files_in(self.site.folder)
        discovery.write_sitemap(self.site, files)
        return inspection.problems_of(self.site.folder, files)


def _jobs(site: Site) -> list[Job]:
    """Of every module in pages/ that has a function `jobs`."""
    names = sorted(each.name for each in pkgutil.iter_modules(pages.__path__))
    modules = (importlib.import_module(f"{pages.__name__}.{name}") for name in names)
    return [job for module in modules if hasattr(module, "jobs") for job in module.jobs(site)]


def _write_manifest(site: Site, downloads: list[str]) -> None:
    selection = site.selection
    labels: dict[str, Any] = site.labels.changed_by_format()
    write_manifest(
        site.folder / urls.MANIFEST,
        selection,
        site.folder,
        [site.folder / url for url in downloads],
        measure="ldnd",
        not_in_tree=site.analysis.not_in_tree,
        countries=site.countries.shares.record,
        reclassified=[move._asdict() for move in selection.classifications["glottolog"].moves],
        **labels,
    )


def _state(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
