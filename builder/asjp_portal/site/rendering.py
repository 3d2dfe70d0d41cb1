"""What all pages share: the results, their addresses and the templates."""

import json
import math
import re
import shlex
import traceback
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
import numpy as np
from jinja2.filters import do_filesizeformat
from markupsafe import Markup

from asjp_portal import __version__
from asjp_portal.distances.cognacy import Cognates, cognates_among
from asjp_portal.distances.countries import Countries
from asjp_portal.findings.results import Findings
from asjp_portal.formats.labels import Labels
from asjp_portal.runtime import resources
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.wordlists.classification import NO_FAMILY, Group
from asjp_portal.wordlists.codes import Codes
from asjp_portal.wordlists.model import Doculect
from asjp_portal.wordlists.selection import Selection
from asjp_portal.wordlists.territories import cldr_shares

# Writes pages or files, perhaps in another process. It returns the addresses of its downloads, if any.
Job = Callable[[], Iterable[str] | None]

# Up to here a site can afford every figure and file for each of its groups.
MAX_LISTS_IN_SMALL_SITE = 500
# From here a site speaks of the world's languages, as does the starter set's, which is a sample of them.
_LISTS_OF_THE_WORLD = 2000
_CONSTANT = re.compile("[A-Z][A-Z_0-9]+").fullmatch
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


class Section(NamedTuple):
    """A rendered part of a page, and the addresses of its downloads."""

    html: Markup = Markup()
    downloads: tuple[str, ...] = ()


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """jinja2's ChainMap would take a tenth of a page's time. Ours are all set before a template loads."""
        return {**self.globals, **(d or {})}


class Site:
    """The results, with all that a module of pages/ needs to write them into `folder`."""

    def __init__(
        self, findings: Findings, identity: Identity, template_folders: Sequence[str], folder: Path
    ) -> None:
        self.findings, self.analysis, self.identity, self.folder = (
            findings,
            findings.analysis,
            identity,
            folder,
        )
        self.selection = selection = findings.analysis.selection
        wordlists = selection.wordlists
        glosses = {
            item: wordlists.glosses[item] for item in sorted(wordlists.words["item"].unique().tolist())
        }
        self.urls = urls.Urls(selection.lists, selection.classification, glosses)
        self.names = [display_name(each) for each in selection.lists]
        self.labels = Labels(selection)
        self.codes = Codes(selection, self.analysis.ldnd_of)
        self.countries = Countries(self.codes, cldr_shares())
        self.stamp = _stamp(selection)
        # Not MkDocs' own environment, which does not escape.
        self.templates = _Environment(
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
            file_size=do_filesizeformat,
            root=urls.root_from,
            saved_name=self._saved_name,
            shell_word=shlex.quote,
            memoised=cache,
        )
        self.templates.globals.update(
            identity=identity,
            lists=selection.lists,
            names=self.names,
            urls=self.urls,
            # Quoted once here, since every page links many pairs.
            quoted_ids=[quote(each.id, safe="") for each in selection.lists],
            paths=constants_of(urls),
            findings_url=urls.FINDINGS,
            selection=selection,
            settings=selection.settings,
            provenance=wordlists.provenance,
            classification_name=selection.classification.name,
            is_worldwide=wordlists.provenance.model_transcribed
            or len(selection.lists) >= _LISTS_OF_THE_WORLD,
            version=__version__,
        )

    @property
    def is_small(self) -> bool:
        return len(self.selection.lists) <= MAX_LISTS_IN_SMALL_SITE

    def is_in_detail(self, group: Group) -> bool:
        return self.is_small or not group.parent

    def is_compared(self, group: Group) -> bool:
        """Whether its lists are shown as one whole: a family's, or those of data that names no family."""
        is_all = 1 < len(group.members) == len(self.selection.lists)
        return group.is_genealogical or (is_all and group.label == NO_FAMILY)

    @cached_property
    def cognates(self) -> dict[Group, Cognates]:
        """Of each family with two lists in the matrix."""
        selection, found = self.selection, {}
        for top in filter(self.is_compared, selection.classification.top_groups):
            used, family = selection.used_in(top), self.analysis.family_trees.families.get(top)
            if family and selection.settings.cognates == "detect" and np.array_equal(family.lists, used):
                found[top] = Cognates(used, family.words, family.cognates)
            elif len(used) > 1:
                found[top] = cognates_among(selection, used)
        return found

    def render(self, template: str, url: str, /, **values: object) -> str:
        try:
            return self.templates.get_template(template).render(
                {"root": urls.root_from(url), "url": url} | values
            )
        except jinja2.TemplateError as error:
            raise UserError(_template_problem(error)) from error

    def write_page(self, template: str, url: str, /, **values: object) -> None:
        (self.folder / url).mkdir(parents=True, exist_ok=True)
        (self.folder / url / "index.html").write_bytes(self.render(template, url, **values).encode())

    def write_json(self, url: str, content: object) -> None:
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        write_text(self.folder / url, text)

    def download(self, url: str) -> tuple[str, int]:
        """The address and size of a written file, as templates take it."""
        return url, (self.folder / url).stat().st_size

    def _saved_name(self, url: str) -> str:
        *folders, file = url.split("/")
        stem, _, ending = file.partition(".")
        return "_".join([*folders[1:], stem, self.stamp]) + f".{ending}"


def constants_of(module: ModuleType) -> SimpleNamespace:
    """For a page to quote, so that its text cannot drift from the code."""
    return SimpleNamespace(**{name: value for name, value in vars(module).items() if _CONSTANT(name)})


def _stamp(selection: Selection) -> str:
    """Release, settings and version, for the names under which downloads are saved."""
    settings, release = selection.settings, urls.slug(selection.wordlists.provenance.release)
    ipa = "-ipa-tone" if settings.tone == "keep" else "-ipa" if settings.transcription == "ipa" else ""
    return (
        f"{release}_items{len(settings.items)}-min{settings.min_items}-syn{settings.synonyms}"
        f"-{settings.loans}loans-cut{settings.extinction_cutoff}{ipa}_portal{__version__}"
    )


def _template_problem(error: jinja2.TemplateError) -> str:
    """jinja2 puts the template's file and line into the traceback."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".html")
    ]
    place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else "A template"
    return f"{place}: {type(error).__name__}: {error.message}"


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
