"""What all pages share: the results, their addresses and the templates."""

import math
import re
import shlex
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2

from asjp_portal import __version__
from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats.labels import Labels
from asjp_portal.runtime import resources
from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.site import urls
from asjp_portal.wordlists.model import Doculect

_ROMAN_NUMERAL = re.compile("I{1,3}|IV|VI{1,3}").fullmatch


class Identity(NamedTuple):
    name: str
    # The public address, with a final slash; empty if it is not known.
    url: str = ""
    logo: str = "assets/logo.svg"
    colour: str = ""
    dark_colour: str = ""
    citation: str = ""
    # Title and address of the owner's own prose pages, for the menu.
    own_pages: tuple[tuple[str, str], ...] = ()
    # The options with which a printed command gives the site's numbers.
    flags: str = ""
    stylesheets: tuple[str, ...] = ()


class Site:
    def __init__(self, analysis: Analysis, identity: Identity, template_folders: Sequence[str]) -> None:
        self.analysis = analysis
        self.identity = identity
        wordlists = analysis.selection.wordlists
        glosses = {
            item: wordlists.glosses[item] for item in sorted(wordlists.words["item"].unique().tolist())
        }
        self.urls = urls.Urls(analysis.selection.lists, analysis.selection.classification, glosses)
        self.names = [display_name(each) for each in analysis.selection.lists]
        self.labels = Labels(analysis.selection)
        # Not MkDocs' own environment, which does not escape.
        self.templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader(
                [
                    jinja2.FileSystemLoader(template_folders),
                    # So that a user's template can extend the one that it replaces.
                    jinja2.PrefixLoader({"portal": jinja2.FileSystemLoader(resources.TEMPLATES)}),
                ]
            ),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.filters.update(
            number=_number,
            distance=_distance,
            counted=_counted,
            file_size=_file_size,
            root=urls.root_from,
            shell_word=shlex.quote,
            memoised=cache,
        )
        self.templates.globals.update(
            site=self,
            identity=identity,
            analysis=analysis,
            lists=analysis.selection.lists,
            names=self.names,
            urls=self.urls,
            # Quoted once here, since every page links many pairs.
            quoted_ids=[quote(each.id, safe="") for each in analysis.selection.lists],
            paths=urls,
            selection=analysis.selection,
            settings=analysis.selection.settings,
            provenance=wordlists.provenance,
            classification_name=CLASSIFICATIONS[analysis.selection.classification.key],
            version=__version__,
        )

    def render(self, template: str, url: str, **context: object) -> str:
        return self.templates.get_template(template).render(root=urls.root_from(url), url=url, **context)

    def write_page(self, folder: Path, template: str, url: str, **context: object) -> None:
        (folder / url).mkdir(parents=True, exist_ok=True)
        (folder / url / "index.html").write_bytes(self.render(template, url, **context).encode())

    @cached_property
    def stamp(self) -> str:
        """Release, settings and version, for the names under which downloads are saved."""
        settings = self.analysis.selection.settings
        release = urls.slug(self.analysis.selection.wordlists.provenance.release)
        return (
            f"{release}_items{len(settings.items)}-min{settings.min_items}-syn{settings.synonyms}"
            f"-{settings.loans}loans-cut{settings.extinction_cutoff}"
            f"{'-ipa' * (settings.transcription == 'ipa')}_portal{__version__}"
        )

    def saved_name(self, url: str) -> str:
        *folders, file = url.split("/")
        stem, _, ending = file.partition(".")
        return "_".join([*folders[1:], stem, self.stamp]) + f".{ending}"


def display_name(doculect: Doculect) -> str:
    """STANDARD_GERMAN reads better as Standard German."""
    if doculect.name != doculect.id or not (doculect.name.isupper() or "_" in doculect.name):
        return doculect.name
    spaced = doculect.name.replace("_UnnamedInSource", " (unnamed in source)").replace("_", " ").strip()
    return (
        re.sub(r"\b[A-Z]{2,}\b", lambda word: word[0] if _ROMAN_NUMERAL(word[0]) else word[0].title(), spaced)
        or doculect.name
    )


def _number(value: float) -> str:
    return "" if math.isnan(value) else f"{value:,.0f}"


def _distance(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.4f}"


def _counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _file_size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{math.ceil(size / 1e3)} kB"
