"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from asjp_portal.runtime import progress
from asjp_portal.settings import DECLARATIONS, Declaration, Settings, flag

Command = Callable[..., None]
Sources = tuple[str, ...]

DATA = click.argument("data", nargs=-1, required=True)
FORCE = click.option("--force", is_flag=True, help="Replace files that asjp-portal did not write.")
FILE = click.Path(dir_okay=False, path_type=Path)


class _Measure(click.types.StringParamType):
    """Shows the table of measures in the help, without loading the kernels for every other command."""

    name = "measure"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        from asjp_portal.distances.measures import MEASURES

        return f"[{'|'.join(MEASURES)}]"


MEASURE = click.option("--measure", type=_Measure(), help="Those of grammar need --typology. [ldnd]")


def with_settings(*, typology: bool = False, from_project: bool = True) -> Callable[[Command], Command]:
    """Gives a command a flag for each setting, and hands it all of them as `settings`."""
    names = [name for name in DECLARATIONS if typology or name != "typology"]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            settings = Settings.of({name: arguments.pop(name) for name in names})
            command(settings=_over_project(settings, names) if from_project else settings, **arguments)

        for name in reversed(names):
            _option(name, DECLARATIONS[name])(run)
        return run

    return decorate


def _option(name: str, declared: Declaration) -> Callable[[Command], Command]:
    kind: dict[str, Any] = {"multiple": isinstance(declared.default, tuple), "metavar": declared.metavar}
    if declared.choices:
        kind = {"type": click.Choice(list(declared.choices), case_sensitive=False)}
    elif isinstance(declared.default, bool):
        kind = {"is_flag": True, "default": None}
    elif isinstance(declared.default, int):
        kind["type"] = click.IntRange(declared.least)
    described = f"{declared.help} [{declared.default}]" if declared.default else declared.help
    return click.option(flag(name), help=described, **kind)


def _over_project(flags: Settings, names: list[str]) -> Settings:
    """With the settings of mkdocs.yml that decide the numbers, so that a command agrees with its site."""
    if not Path("mkdocs.yml").is_file():
        return flags
    from asjp_portal.site.plugin import project_settings

    stated = project_settings().stated("method", "reading", "source")
    taken = {name: value for name, value in stated.items() if name in names and name not in flags.given}
    if taken:
        listed = ", ".join(f"{name} {value}" for name, value in taken.items())
        progress.say(f"Settings from mkdocs.yml: {listed}")
    return flags.but(**taken)
