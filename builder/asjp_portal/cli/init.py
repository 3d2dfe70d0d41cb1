"""`asjp-portal init`: a portal project of the user's own."""

import json
from pathlib import Path

import click

from asjp_portal.runtime import resources
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings

_SAMPLE = ("ENGLISH", "DUTCH", "STANDARD_GERMAN", "SWEDISH", "SPANISH", "ITALIAN", "FINNISH", "ESTONIAN")
_TEMPLATE_NOTE = """\
A file in this folder replaces the portal's template of the same name. To change only a part, extend the
original. For example, as base.html:

    {% extends "portal/base.html" %}
    {% block footer %}{{ super() }}<p>Funded by ...</p>{% endblock %}
"""


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--source", metavar="URL", help="Where CI gets asjp-portal, such as git+https://...@COMMIT.")
def init(folder: Path, source: str | None) -> None:
    """Make a portal project of your own, with settings, a sample spreadsheet and a GitHub workflow."""
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.formats.table.writer import write_wordlists
    from asjp_portal.runtime.files import write_text

    if folder.exists() and (folder.is_file() or any(path.name != ".git" for path in folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder. Choose a new one.")
    model = resources.DATA / "project"
    for path in model.rglob("*.*"):
        # Kept without its dot, or packaging tools would pass over it.
        name = path.relative_to(model).as_posix().replace("github/", ".github/")
        write_text(folder / name, path.read_text("utf-8"))
    write_text(folder / "templates" / "README.md", _TEMPLATE_NOTE)
    write_text(folder / ".gitignore", "/_site/\n/._site.building/\n/.venv/\n/.cache/\n")
    write_wordlists(folder / "lists.xlsx", read_selection(None, Settings().but(only=_SAMPLE)).wordlists)
    source = source or _installed_from()
    requirement = (
        f"asjp-portal @ {source}" if source else "# asjp-portal @ git+https://HOST/OWNER/asjp-portal@COMMIT"
    )
    write_text(folder / "requirements.txt", f"{requirement}\n")
    print(f"Put your words in {folder / 'lists.xlsx'}. Then, in that folder, run: asjp-portal serve")
    if not source:
        print("Before publishing from CI, write in requirements.txt where it can get asjp-portal.")


def _installed_from() -> str:
    """The very commit or archive that is running, if another machine can fetch it (PEP 610)."""
    from importlib import metadata

    record = json.loads(metadata.distribution("asjp-portal").read_text("direct_url.json") or "{}")
    url: str = record.get("url", "")
    if not url.startswith("https://"):
        return ""
    return (
        f"{record['vcs_info']['vcs']}+{url}@{record['vcs_info']['commit_id']}"
        if "vcs_info" in record
        else url
    )
