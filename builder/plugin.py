"""The MkDocs plugin, and the only module that knows MkDocs."""

import difflib
import logging
import re
import shlex
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import jinja2
from mkdocs.commands import build, serve
from mkdocs.config import base, load_config
from mkdocs.config import config_options as options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.yaml import yaml_load

from builder import resources
from builder.errors import UserError, describe
from builder.garbage import collect_rarely
from builder.pages.identity import Identity
from builder.site_folder import SiteFolder
from builder.wordlists.releases import RELEASES
from builder.wordlists.settings import CLASSIFICATIONS, EXCLUSIONS, LOAN_RULES, TRANSCRIPTIONS

if TYPE_CHECKING:
    from builder.pages.portal import Portal

_LOOKS = ("logo", "colour", "dark_colour", "citation")
# The settings that decide the numbers, as opposed to which lists are shown.
_METHOD = (
    "synonyms",
    "min_items",
    "loans",
    "extinction_cutoff",
    "classification",
    "items",
    "transcription",
    "written_in",
    "typology",
)
_COLOUR = "#([0-9a-fA-F]{3}){1,2}"


class _OneOrMore(options.ListOfItems[str]):
    def run_validation(self, value: object) -> list[str]:
        return super().run_validation([value] if isinstance(value, str) else value)


class PortalPlugin(BasePlugin[base.LegacyConfig]):  # type: ignore[no-untyped-call]
    # Not a Config class, where a setting named `data` would hide the dictionary behind it.
    config_scheme = (
        ("data", options.Optional(options.Type((str, list)))),
        ("synonyms", options.Optional(options.Type(int))),
        ("min_items", options.Optional(options.Type(int))),
        ("loans", options.Optional(options.Choice(LOAN_RULES))),
        ("extinction_cutoff", options.Optional(options.Type(int))),
        ("classification", options.Optional(options.Choice(tuple(CLASSIFICATIONS)))),
        ("items", options.Optional(options.Type((str, int)))),
        ("transcription", options.Optional(options.Choice(tuple(TRANSCRIPTIONS)))),
        ("written_in", options.Optional(options.Choice(tuple(TRANSCRIPTIONS)))),
        ("typology", options.Optional(options.Type(str))),
        ("only", _OneOrMore(options.Type(str), default=[])),
        ("only_from", options.Optional(options.Type(str))),
        ("family", _OneOrMore(options.Type(str), default=[])),
        ("one_per_language", options.Optional(options.Type(bool))),
        ("without", _OneOrMore(options.Choice(EXCLUSIONS), default=[])),
        *((name, options.Optional(options.Type(str))) for name in _LOOKS),
    )
    # What `asjp-portal` was given. MkDocs makes the instance, and reloads its settings while serving.
    command_line: ClassVar[dict[str, Any]] = {}

    _folder: SiteFolder | None = None
    _server: LiveReloadServer | None = None
    _watched: frozenset[Path] = frozenset()
    _portal: "Portal"

    def on_config(self, config: MkDocsConfig) -> None:
        collect_rarely()
        _require_known(self.config, self.config_scheme, config.config_file_path)
        _require_known(config, config._schema, config.config_file_path)
        file = Path(config.config_file_path)
        written = file.read_text("utf-8", "replace") if file.is_file() else ""  # `-f -` reads standard input
        for name in "colour", "dark_colour":
            # Without quotes, YAML takes a colour for a comment.
            unquoted = re.search(rf"(?m)^ *{name}: +{_COLOUR}\b", written)
            if unquoted or (self.config[name] and not re.fullmatch(_COLOUR, self.config[name])):
                raise PluginError(f'{config.config_file_path}: write {name} like "#0f6467", with the quotes.')
        if not config.use_directory_urls:
            raise PluginError(f"{config.config_file_path}: asjp-portal needs use_directory_urls: true.")
        config.theme.dirs.insert(int(bool(config.theme.custom_dir)), str(resources.TEMPLATES))
        config.theme.static_templates.clear()
        config.markdown_extensions += sorted({"attr_list"} - {*config.markdown_extensions})
        # Prose links to pages that MkDocs does not know of. The finished site's links are checked instead.
        config.validation.links.unrecognized_links = logging.DEBUG

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        from builder.analysis import Analysis
        from builder.cache import Cache
        from builder.distances.memory import require_memory
        from builder.findings.results import Findings
        from builder.wordlists.request import selection_for
        from builder.wordlists.typology import load_typology

        self._started = time.monotonic()
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)
        settings = self._settings(Path(config.config_file_path).parent) | self.command_line
        self._flags = _as_flags(settings)
        self._watch(config)
        with _as_plugin_error():
            # MkDocs empties site_dir before it builds, so it gets a folder of its own.
            self._folder = SiteFolder(Path(config.site_dir))
            self._folder.begin()
            config.site_dir = str(self._folder.staging)
            typology = load_typology(settings.pop("typology")) if "typology" in settings else None
            selection = selection_for(settings.pop("data", None), settings, with_background=True)
            # LDND, LDN, and the copies that the tree and the findings work on.
            require_memory(len(selection.wordlists.lists), 4)
            cache = Cache.of_this_code().given(selection.content(), typology and typology.content())
            self._findings = Findings(Analysis(selection, cache), typology)

    def _settings(self, folder: Path) -> dict[str, Any]:
        """Those of mkdocs.yml, whose paths are relative to its folder."""
        settings = {
            name: value
            for name, value in self.config.items()
            if value not in (None, []) and name not in _LOOKS
        }

        def located(name: object, *keywords: str) -> str:
            return str(name if str(name) in keywords else folder / Path(str(name)).expanduser())

        if data := settings.get("data"):
            settings["data"] = [
                located(each, *RELEASES) for each in ([data] if isinstance(data, str) else data)
            ]
        for name in {"items", "only_from"} & settings.keys():
            settings[name] = located(settings[name], "40", "100", "all")
        if "typology" in settings:
            settings["typology"] = located(settings["typology"], "wals")
        return settings

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Write the data pages straight to disk: as MkDocs pages they would take minutes."""
        from builder.pages.portal import Portal

        identity = self._identity(files, config)
        for path in sorted(resources.SITE.rglob("*.*")):
            name = path.relative_to(resources.SITE).as_posix()
            if name not in files.src_uris:
                files.append(File(name, str(resources.SITE), config.site_dir, config.use_directory_urls))
        with _as_plugin_error():
            self._portal = Portal(self._findings, identity, config.theme.dirs)
            self._portal.write(Path(config.site_dir))

    def _identity(self, files: Files, config: MkDocsConfig) -> Identity:
        looks = {name: self.config[name] for name in _LOOKS if self.config[name]}
        if "logo" in looks and looks["logo"] not in files.src_uris:
            raise PluginError(
                f"{config.config_file_path}: the logo {looks['logo']} is not in {config.docs_dir}."
            )
        own_pages = []
        for file in files.documentation_pages():
            if not (resources.SITE / file.src_uri).exists():
                page = Page(None, file, config)
                page.read_source(config)
                own_pages.append((str(page.title), file.url))
        url = config.site_url or ""
        return Identity(
            config.site_name,
            url,
            flags=self._flags,
            own_pages=tuple(own_pages),
            stylesheets=tuple(config.extra_css),
            **looks,
        )

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        with _as_plugin_error():
            return self._portal.fill_in(html, page.url)

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        return self._portal.site.templates

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        from builder.pages.urls import MANIFEST
        from builder.summary import summarise

        assert self._folder
        with _as_plugin_error():
            for problem in self._portal.finish(self._folder.staging):
                logging.getLogger("mkdocs.plugins.asjp-portal").warning(problem)
        if config.strict and self._warnings.get_counts():
            return  # MkDocs is about to abort
        target, analysis = self._folder.target, self._portal.site.analysis
        with _as_plugin_error():
            self._folder.publish()
        config.site_dir = str(target)
        self.on_shutdown()
        summarise(analysis.selection, self._started, target, target / MANIFEST, analysis.world_tree)

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        self._server = server
        self._watch(config)

    def _watch(self, config: MkDocsConfig) -> None:
        """Saving an input or a template rebuilds the site. Each build may name new ones."""
        if not self._server:
            return
        settings = self._settings(Path(config.config_file_path).parent) | self.command_line
        names = *settings.get("data", ()), *map(settings.get, ("items", "only_from", "typology"))
        for name in {*filter(None, (*names, config.theme.custom_dir))} - {
            *RELEASES,
            "40",
            "100",
            "all",
            "wals",
        }:
            exists = Path(name).exists()
            path = Path(name) if exists else Path(name).parent
            if path.exists() and path not in self._watched:
                self._watched |= {path}
                self._server.watch(str(path), recursive=exists)

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if self._folder:
            logging.getLogger("mkdocs").removeHandler(self._warnings)
            self._folder.close()
            self._folder = None


def build_site(out: Path | None, settings: dict[str, Any]) -> None:
    file = _config_file()
    if out is None and file == resources.MKDOCS_CONFIG:
        out = Path("_site")
    with _driving_mkdocs(settings):
        config = load_config(str(file), site_dir=out and str(out.absolute()))
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build.build(config)
        finally:
            config.plugins.on_shutdown()


def serve_site(port: int, settings: dict[str, Any]) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise UserError(f"Port {port} is taken or not allowed. Choose another with --port.") from error
    logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)
    with _driving_mkdocs(settings):
        serve.serve(str(_config_file()), dev_addr=f"127.0.0.1:{port}")


def method_settings() -> dict[str, Any]:
    """Those of the project in the current folder, if there is one."""
    file = _config_file()
    if file == resources.MKDOCS_CONFIG:
        return {}
    try:
        with file.open("rb") as stream:
            entries = options.Plugins._parse_configs(yaml_load(stream).get("plugins") or [])
            given = dict(entries).get("asjp-portal") or {}
        plugin = PortalPlugin()
        errors, _ = plugin.load_config(given, str(file))
        _require_known(plugin.config, plugin.config_scheme, str(file))
    except (ConfigurationError, PluginError, base.ValidationError) as error:
        raise UserError(f"{file}: {error}") from error
    for name, problem in errors:
        raise UserError(f"{file}: the setting {name}: {problem}")
    return {name: value for name, value in plugin._settings(file.parent).items() if name in _METHOD}


def _as_flags(settings: dict[str, Any]) -> str:
    """What a command needs to give this site's numbers, with a space before each option."""
    return "".join(
        f" --{name.replace('_', '-')} {shlex.quote(Path(str(settings[name])).name)}"
        for name in _METHOD
        if name in settings and name != "typology"
    )


def _require_known(given: Any, known: Any, file: str) -> None:
    """A mistyped setting would silently give other numbers."""
    names = [name for name, _ in known]
    for name in sorted(set(given) - set(names), key=str):
        [nearest] = difflib.get_close_matches(str(name), names, 1, 0)
        raise PluginError(f"{file}: there is no setting {name}. Did you mean {nearest}?")


def _config_file() -> Path:
    """The current folder's mkdocs.yml if it uses this plugin, else the one that comes with it."""
    local = Path("mkdocs.yml").absolute()
    uses_plugin = local.is_file() and re.search(rb"^[\s-]*asjp-portal\b", local.read_bytes(), re.MULTILINE)
    return local if uses_plugin else resources.MKDOCS_CONFIG


@contextmanager
def _driving_mkdocs(settings: dict[str, Any]) -> Iterator[None]:
    PortalPlugin.command_line = settings
    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    logger.addHandler(handler)
    try:
        yield
    except Abort as error:  # the cause has been logged
        raise UserError("The site was not built, and any earlier one is unchanged.") from error
    except ConfigurationError as error:
        raise UserError(error.message) from error
    finally:
        logger.removeHandler(handler)
        PortalPlugin.command_line = {}


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except (UserError, OSError) as error:
        raise PluginError(describe(error)) from error
