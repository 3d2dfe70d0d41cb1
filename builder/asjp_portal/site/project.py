"""What a project's mkdocs.yml and the command line say of a portal: its data, settings and looks."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from asjp_portal.formats.releases import RELEASES
from asjp_portal.runtime import resources
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import DECLARATIONS, Settings, require_known

LOOKS = ("logo", "colour", "dark_colour", "citation")
KEYS = ("data", *DECLARATIONS, *LOOKS)
_COLOUR = "#([0-9a-fA-F]{3}){1,2}"


class Inputs(NamedTuple):
    data: tuple[str, ...] = ()
    settings: Settings = Settings()

    def over(self, weaker: "Inputs") -> "Inputs":
        return Inputs(self.data or weaker.data, self.settings.over(weaker.settings))

    @property
    def paths(self) -> list[Path]:
        return [Path(name) for name in self.data if name not in RELEASES] + self.settings.paths


def inputs_in(options: Mapping[str, Any], file: Path) -> Inputs:
    """From the plugin's options in `file`, whose paths are relative to its folder."""
    require_known(options, KEYS)
    data = options.get("data") or []
    return Inputs(
        tuple(
            name if name in RELEASES else str(file.parent / Path(name).expanduser())
            for name in map(str, data if isinstance(data, list) else [data])
        ),
        Settings.of({name: options.get(name) for name in DECLARATIONS}, file.parent),
    )


def looks_in(options: Mapping[str, Any], file: Path) -> dict[str, str]:
    looks = {name: options[name] for name in LOOKS if options.get(name)}
    written = file.read_text("utf-8", "replace") if file.is_file() else ""  # `-f -` reads standard input
    for name in "colour", "dark_colour":
        # Without quotes, YAML takes a colour for a comment.
        unquoted = re.search(rf"(?m)^ *{name}: +{_COLOUR}\b", written)
        if unquoted or (name in looks and not re.fullmatch(_COLOUR, str(looks[name]))):
            raise UserError(f'write {name} like "#0f6467", with the quotes.')
    for name in looks:
        if not isinstance(looks[name], str):
            raise UserError(f"put the text of {name} in quotes.")
    return looks


def config_file() -> Path:
    """The current folder's mkdocs.yml if it uses this plugin, else the one that comes with it."""
    local = Path("mkdocs.yml").absolute()
    # Not parsed, so that a broken file of ours is reported rather than passed over.
    entry = rb"""^(?:[^#\n]*[-\[{,])?\s*["']?asjp-portal\b"""
    uses_plugin = local.is_file() and re.search(entry, local.read_bytes(), re.MULTILINE)
    return local if uses_plugin else resources.MKDOCS_CONFIG
