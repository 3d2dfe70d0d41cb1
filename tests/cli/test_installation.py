"""Installed outside the checkout, as users get it."""

import os
import shutil
import subprocess
import sys

import pytest
from site_checks import broken_links, page_text
from support import REPOSITORY


def command(*arguments, **options):
    result = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_init_and_build(kind, tmp_path, tmp_path_factory):
    source, installed = tmp_path / "source", tmp_path_factory.getbasetemp() / "installed"
    for name in "builder", "data", "site", "templates":
        shutil.copytree(REPOSITORY / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "mkdocs.yml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(REPOSITORY / name, source)
    pip, offline = (sys.executable, "-m", "pip"), ("--no-deps", "--no-build-isolation", "--no-index")
    if kind == "wheel":
        command(*pip, "wheel", *offline, "--wheel-dir", tmp_path, source)
        [requirement] = tmp_path.glob("*.whl")
    else:
        command("git", "init", cwd=source)
        command("git", "add", ".", cwd=source)
        command(
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "commit",
            "-m",
            "All",
            cwd=source,
        )
        requirement = f"git+{source.as_uri()}"
    command(*pip, "install", *offline, "--upgrade", "--target", installed, requirement)

    # One folder and one numba cache for both kinds, so that the kernels are compiled once.
    paths = {
        "PYTHONPATH": installed,
        "NUMBA_CACHE_DIR": installed.with_name("numba"),
        "ASJP_PORTAL_CACHE": tmp_path,
    }
    elsewhere = {"env": os.environ | {name: str(path) for name, path in paths.items()}, "cwd": tmp_path}
    root = command(
        sys.executable, "-c", "from asjp_portal.runtime import resources; print(resources.ROOT)", **elsewhere
    )
    assert root.strip() == str(installed / "asjp_portal" / "bundled")
    command(sys.executable, "-m", "asjp_portal", "init", "mine", **elsewhere)
    command(sys.executable, "-m", "asjp_portal", "build", **elsewhere | {"cwd": tmp_path / "mine"})
    assert "Nearest lists" in page_text(tmp_path / "mine" / "_site", "languages/ENGLISH")
    assert (tmp_path / "mine" / ".github" / "workflows" / "pages.yml").is_file()
    assert broken_links(tmp_path / "mine" / "_site") == []
