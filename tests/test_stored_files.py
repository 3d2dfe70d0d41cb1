"""What users stored with format 1 (commit 69cec72) opens whole. That commit wrote the files in stored/."""

import shutil

import pytest
from site_checks import broken_links, page_text
from support import REPOSITORY, run

STORED = REPOSITORY / "tests" / "stored" / "format-1"


@pytest.mark.parametrize("ending", ["csv", "xlsx", "txt", "zip"])
def test_converted_lists_read_as_before(ending, tmp_path):
    run("distances", STORED / f"lists.{ending}", "--out", tmp_path / "now.csv")
    assert (tmp_path / "now.csv").read_text("utf-8") == (STORED / "distances.csv").read_text("utf-8")


def test_a_project_with_its_own_base_template_builds_over_its_old_site(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "project", tmp_path / "project"))
    site = tmp_path / "project" / "_site"
    site.mkdir()
    for name, text in {".asjp-portal": "gone.html\n", "gone.html": "", "CNAME": "example.org"}.items():
        (site / name).write_text(text)
    run("build")
    assert "Our own footer" in page_text(site, "languages/ENGLISH")
    assert broken_links(site) == []
    assert (site / "CNAME").read_text() == "example.org" and not (site / "gone.html").exists()
    matrix = (site / "downloads" / "world-ldnd.csv").read_text("utf-8")
    assert matrix == (STORED / "project-distances.csv").read_text("utf-8")
