"""Where the templates, prose and tables are: inside a wheel, or beside the package in a checkout."""

import csv
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = ROOT / "data"
SITE = ROOT / "site"
TEMPLATES = ROOT / "templates"
MKDOCS_CONFIG = ROOT / "mkdocs.yml"


def table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
