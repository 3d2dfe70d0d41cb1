"""Where the templates, prose and tables are: inside a wheel, or beside the package in a checkout."""

import csv
import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent

DATA = ROOT / "data"
SITE = ROOT / "site"
TEMPLATES = ROOT / "templates"
MKDOCS_CONFIG = ROOT / "mkdocs.yml"


def cache_folder() -> Path:
    return Path(os.environ.get("ASJP_PORTAL_CACHE") or platformdirs.user_cache_dir("asjp-portal"))


def table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
