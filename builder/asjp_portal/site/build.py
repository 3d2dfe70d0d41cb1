"""One build of the site, from top to bottom."""

import re
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from jinja2 import TemplateError
from plotly.offline import get_plotlyjs

from asjp_portal.findings.results import Findings
from asjp_portal.formats.manifest import write_manifest
from asjp_portal.runtime import progress
from asjp_portal.runtime.cache import content_of
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import write_text
from asjp_portal.runtime.threads import in_background
from asjp_portal.site import inspection, urls
from asjp_portal.site.folder import files_in
from asjp_portal.site.pages import discovery, inserts
from asjp_portal.site.pages.browser_data import write_browser_data
from asjp_portal.site.pages.concepts import write_concepts
from asjp_portal.site.pages.downloads import write_downloads
from asjp_portal.site.pages.families import write_families, write_subgroups
from asjp_portal.site.pages.findings.section import share_with_templates, write_findings
from asjp_portal.site.pages.languages import write_languages
from asjp_portal.site.pages.own_lists import write_check
from asjp_portal.site.pages.trees.finding import trees_entry, write_trees_finding
from asjp_portal.site.rendering import Identity, Site

# The address and size of each kind of download.
Downloads = dict[str, tuple[str, int]]


class Portal:
    def __init__(self, findings: Findings, identity: Identity, template_folders: Sequence[str]) -> None:
        analysis = findings.analysis
        self.findings, self.site = findings, Site(analysis, identity, template_folders)
        share_with_templates(self.site, findings)
        templates = [content_of(Path(folder)) for folder in template_folders]
        self._cache = analysis.cache and analysis.cache.given(identity, templates)
        self._downloads: Downloads = {}

    def write(self, folder: Path) -> None:
        """Everything but the prose pages and the stylesheets and scripts, which are MkDocs' work."""
        kept = cast(tuple[Downloads, dict[str, bytes]] | None, self._cache and self._cache.load("pages"))
        if kept:
            self._downloads, contents = kept
            for name in progress.track(contents, "Reusing the data pages", len(contents)):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(contents[name])
            return
        try:
            self._write_afresh(folder)
        except TemplateError as error:
            raise UserError(_template_problem(error)) from error
        files = {name: folder / name for name in files_in(folder)}
        if self._cache and sum(path.stat().st_size for path in files.values()) < inspection.MAX_SITE_BYTES:
            self._cache.store(
                "pages", (self._downloads, {name: path.read_bytes() for name, path in files.items()})
            )

    def _write_afresh(self, folder: Path) -> None:
        site, analysis = self.site, self.site.analysis
        _ = analysis.ldnd, analysis.delta  # on all cores, before anything else competes for them
        # Templates keep one core busy. The rest is mostly compiled code, and runs beside them.
        with in_background() as background:
            trees = background.submit(lambda: analysis.family_trees)
            write_languages(site, folder)
            pending = background.submit(write_downloads, analysis, folder)
            write_concepts(site, folder)
            write_check(site, folder)
            files = write_subgroups(site, folder)
            tables = background.submit(lambda: self.findings.tables)
            with progress.step("Finishing the downloads and family trees"):
                downloads = pending.result()
                write_browser_data(site, folder)
                trees.result()
            files += write_families(site, folder) + write_trees_finding(site, folder)
            with progress.step("Finishing the findings"):
                tables.result()
            write_findings(site, self.findings, folder, [trees_entry(site)])
        files += [folder / url for url in downloads.values()]
        missing = analysis.not_in_tree
        labels: dict[str, Any] = site.labels.changed_by_format()
        write_manifest(
            folder / urls.MANIFEST,
            analysis.selection,
            folder,
            files,
            measure="ldnd",
            not_in_tree=missing,
            reclassified=[move._asdict() for move in analysis.selection.classifications["glottolog"].moves],
            **labels,
        )
        downloads["manifest"] = urls.MANIFEST
        self._downloads = {kind: (url, (folder / url).stat().st_size) for kind, url in downloads.items()}
        # V8's hint to compile in the background, which shortens the page's pause while plotly starts.
        write_text(folder / urls.PLOTLY, "//# allFunctionsCalledOnLoad\n" + get_plotlyjs())
        discovery.write_not_found(site, folder)

    def fill_in(self, html: str, url: str) -> str:
        def insert(marker: re.Match[str]) -> str:
            context = inserts.CONTEXTS[marker[1]](self.site) if marker[1] in inserts.CONTEXTS else {}
            dataset = discovery.dataset(self.site, self._downloads)
            return self.site.render(
                f"inserts/{marker[1]}.html", url, files=self._downloads, dataset=dataset, **context
            )

        try:
            return re.sub(r"<!-- portal:([a-z-]+) -->", insert, html)
        except TemplateError as error:
            raise UserError(_template_problem(error)) from error

    def finish(self, folder: Path) -> list[str]:
        """Once MkDocs has added the prose. Returns what is wrong with the site."""
        files = files_in(folder)
        discovery.write_sitemap(self.site, folder, files)
        return inspection.problems_of(folder, files)


def _template_problem(error: TemplateError) -> str:
    """jinja2 puts the template's file and line into the traceback."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".html")
    ]
    place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else "A template"
    return f"{place}: {type(error).__name__}: {error.message}"
