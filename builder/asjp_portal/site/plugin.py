"""The MkDocs plugin, and the only module that knows MkDocs."""

import logging
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import jinja2
from mkdocs.config import base, load_config
from mkdocs.config import config_options as options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError, PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.yaml import yaml_load

from asjp_portal.runtime import resources
from asjp_portal.runtime.errors import UserError, as_user_errors
from asjp_portal.runtime.progress import LISTENER
from asjp_portal.runtime.terminal import Terminal, tune_process
from asjp_portal.settings import Settings, require_known
from asjp_portal.site import project
from asjp_portal.site.folder import SiteFolder
from asjp_portal.site.project import Inputs
from asjp_portal.site.serving import LastGoodSite

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from asjp_portal.site.build import Portal
    from asjp_portal.site.rendering import Identity, Site


class PortalPlugin(BasePlugin[base.LegacyConfig]):  # type: ignore[no-untyped-call]
    # Not a Config class, where a setting named `data` would hide the dictionary behind it.
    config_scheme = tuple((name, options.Optional(options.Type(object))) for name in project.KEYS)
    # MkDocs makes the instance, and reloads its settings while serving.
    command_line: ClassVar[Inputs] = Inputs()
    _folder: SiteFolder | None = None
    _server: "LiveReloadServer | None" = None
    _watched: frozenset[Path] = frozenset()
    _portal: "Portal"
    _published: "Site"

    def on_config(self, config: MkDocsConfig) -> None:
        tune_process()
        LISTENER.set(Terminal())
        file = Path(config.config_file_path)
        with _as_plugin_error(f"{file}: "):
            require_known(config, [name for name, _ in config._schema])
            self._inputs = self.command_line.over(project.inputs_in(self.config, file))
            self._looks = project.looks_in(self.config, file)
            if not config.use_directory_urls:
                raise UserError("asjp-portal needs use_directory_urls: true.")
        config.theme.dirs.insert(int(bool(config.theme.custom_dir)), str(resources.TEMPLATES))
        config.theme.static_templates.clear()
        config.markdown_extensions += sorted({"attr_list"} - {*config.markdown_extensions})
        # Prose links to pages that MkDocs does not know of. The finished site's links are checked instead.
        config.validation.links.unrecognized_links = logging.DEBUG

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        from asjp_portal.findings.analysis import Analysis
        from asjp_portal.findings.results import Findings
        from asjp_portal.formats.cldf.typology import load_typology, typology_path
        from asjp_portal.formats.sources import read_selection
        from asjp_portal.runtime.cache import Cache
        from asjp_portal.wordlists.model import Reading

        self._started = time.monotonic()
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)
        data, settings = self._inputs
        self._watch(config)
        with _as_plugin_error():
            # MkDocs empties site_dir before it builds, so it gets a folder of its own.
            self._folder = SiteFolder(Path(config.site_dir))
            self._folder.begin()
            config.site_dir = str(self._folder.staging)
            if settings.typology:
                typology_path(settings.typology)
            reading = Reading.of(settings, with_background=True)
            selection = read_selection(data, settings, reading).requiring_some()
            typology = load_typology(settings.typology, selection.glottolog) if settings.typology else None
            cache = Cache.of_this_code().given(selection.content(), typology and typology.content())
            self._findings = Findings(Analysis(selection, cache), typology)
            self._findings.analysis.require_memory()

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Write the data pages straight to disk: as MkDocs pages they would take minutes."""
        from asjp_portal.site.build import Portal

        assert self._folder
        identity = self._identity(files, config)
        for path in sorted(resources.SITE.rglob("*.*")):
            name = path.relative_to(resources.SITE).as_posix()
            if name not in files.src_uris:
                files.append(File(name, str(resources.SITE), config.site_dir, config.use_directory_urls))
        with _as_plugin_error():
            self._portal = Portal(self._findings, identity, config.theme.dirs, self._folder.staging)
            self._portal.write(previous=self._folder.target)

    def _identity(self, files: Files, config: MkDocsConfig) -> "Identity":
        from asjp_portal.site.rendering import Identity

        looks = self._looks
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
            flags=self._inputs.settings.flags,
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
        from asjp_portal.site.urls import MANIFEST
        from asjp_portal.wordlists.summary import summary

        assert self._folder
        with _as_plugin_error():
            for problem in self._portal.finish():
                logging.getLogger("mkdocs.plugins.asjp-portal").warning(problem)
        if config.strict and self._warnings.get_counts():
            return  # MkDocs is about to abort
        target, analysis = self._folder.target, self._portal.site.analysis
        with _as_plugin_error():
            self._folder.publish()
        config.site_dir, self._published = str(target), self._portal.site
        self.on_shutdown()
        print(summary(analysis.selection, self._started, target, target / MANIFEST, analysis.not_in_tree))

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Any) -> None:
        def banner(errors: list[str]) -> str:
            return self._published.render("parts/build_error.html", "", errors=errors)

        preview = LastGoodSite(builder, server.serve_request, logging.getLogger("mkdocs"), banner)
        server.builder = preview.rebuild
        server.set_app(preview.respond)
        self._server = server
        self._watch(config)

    def _watch(self, config: MkDocsConfig) -> None:
        """Saving an input or a template rebuilds the site. Each build may name new ones."""
        if not self._server:
            return
        theme = [Path(config.theme.custom_dir)] if config.theme.custom_dir else []
        for named in *self._inputs.paths, *theme:
            exists = named.exists()
            path = named if exists else named.parent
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


def build_site(out: Path | None, inputs: Inputs) -> None:
    from mkdocs.commands import build

    file = project.config_file()
    if out is None and file == resources.MKDOCS_CONFIG:
        out = Path("_site")
    with _driving_mkdocs(inputs):
        config = load_config(str(file), site_dir=out and str(out.absolute()))
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build.build(config)
        finally:
            config.plugins.on_shutdown()


def serve_site(port: int, inputs: Inputs) -> None:
    from mkdocs.commands import serve

    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise UserError(f"Port {port} is taken or not allowed. Choose another with --port.") from error
    logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)
    with _driving_mkdocs(inputs):
        serve.serve(str(project.config_file()), dev_addr=f"127.0.0.1:{port}")


def project_settings() -> Settings:
    """Those of the project in the current folder, if there is one."""
    file = project.config_file()
    try:
        with file.open("rb") as stream:
            plugins = dict(options.Plugins._parse_configs(yaml_load(stream).get("plugins") or []))
        return project.inputs_in(dict(plugins.get("asjp-portal") or {}), file).settings
    except (UserError, ConfigurationError, base.ValidationError, TypeError, ValueError) as error:
        raise UserError(f"{file}: {error}") from error


@contextmanager
def _driving_mkdocs(inputs: Inputs) -> Iterator[None]:
    PortalPlugin.command_line = inputs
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
        PortalPlugin.command_line = Inputs()


@contextmanager
def _as_plugin_error(place: str = "") -> Iterator[None]:
    try:
        with as_user_errors():
            yield
    except UserError as error:
        raise PluginError(f"{place}{error}") from error
