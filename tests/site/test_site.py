import hashlib
import json
import shutil
import socket
import subprocess
import sys
import urllib.request

import numpy as np
import pytest
from site_checks import broken_links, files_of, page_text
from support import REPOSITORY, STARTER, read_csv, run, starter_rows, write_csv


def test_the_starter_set_covers_the_world(starter_site):
    lists = read_csv(starter_site / "downloads" / "lists.csv")
    assert lists["in_matrix"].sum() >= 60
    assert lists["family"].nunique() >= 10
    assert lists["macroarea"].nunique() == 6


def test_every_starter_page_says_so_and_no_link_is_broken(starter_site):
    pages = [path.read_text("utf-8") for path in starter_site.rglob("*.html")]
    assert len(pages) > 100
    assert all("model-transcribed" in page and "asjp-portal build asjp" in page for page in pages)
    assert broken_links(starter_site) == []


def test_the_downloads_have_the_numbers_of_the_command(starter_site, tmp_path):
    run("distances", STARTER, "--out", tmp_path / "m.csv")
    expected = read_csv(tmp_path / "m.csv", index_col="id")
    world = read_csv(starter_site / "downloads" / "world-ldnd.csv", index_col="id")
    np.testing.assert_array_equal(world.loc[expected.index, expected.index], expected)
    uralic = read_csv(starter_site / "families" / "uralic" / "distances.csv", index_col="id")
    np.testing.assert_array_equal(uralic, expected.loc[uralic.index, uralic.index])


def test_the_manifest_checks_every_download(starter_site):
    listed = json.loads((starter_site / "downloads" / "manifest.json").read_text("utf-8"))["files"]
    assert {"downloads/words.csv", "families/uralic/tree.nwk"} <= listed.keys()
    for name, facts in listed.items():
        assert hashlib.sha256((starter_site / name).read_bytes()).hexdigest() == facts["sha256"]


def test_a_list_that_is_left_out_has_neighbours_and_a_reason(starter_site):
    text = page_text(starter_site, "languages/LATIN")
    assert "in no matrix or tree: long extinct" in text
    assert "Italian" in text.split("Nearest lists")[1].split("LDND is")[0]


def test_constructed_languages_stand_apart(starter_site):
    usual, apart = page_text(starter_site, "languages/ITALIAN").split("ancient languages as close")
    assert "Esperanto" not in usual
    assert "Esperanto constructed" in apart


@pytest.fixture
def project(tmp_path):
    shutil.copy(REPOSITORY / "mkdocs.yml", tmp_path)
    for folder in "site", "templates":
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    return tmp_path


def mkdocs(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", *arguments], cwd=folder, capture_output=True, text=True
    )


def test_mkdocs_deploys_the_same_site(project, starter_site, monkeypatch):
    def git(*arguments):
        return subprocess.run(
            ["git", *arguments], cwd=project, check=True, capture_output=True, text=True
        ).stdout

    git("init")
    git("init", "--bare", "remote")
    git("remote", "add", "origin", str(project / "remote"))
    git("config", "user.name", "test")
    git("config", "user.email", "test@example.org")
    git("commit", "--allow-empty", "-m", "Start")
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(project / "cache"))
    result = mkdocs(project, "gh-deploy", "--strict")
    assert result.returncode == 0, result.stderr
    ours, theirs = files_of(starter_site), files_of(project / "_site")
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name].read_bytes() != theirs[name].read_bytes()] == []
    assert ours.keys() <= set(git("-C", "remote", "ls-tree", "-r", "--name-only", "gh-pages").split())


def test_settings_come_from_mkdocs_yml_and_flags_override_them(project, monkeypatch):
    write_csv(project / "mine.csv", starter_rows()[:4])
    settings = (project / "mkdocs.yml").read_text().replace("  data:", "  data: mine.csv")
    (project / "mkdocs.yml").write_text(
        settings.replace("min_items:", "min_items: 30").replace("loans:", "loans: keep")
    )
    monkeypatch.chdir(project)
    run("build", "--min-items", 20, "--classification", "wals")
    manifest = json.loads((project / "_site" / "downloads" / "manifest.json").read_text())
    assert manifest["lists"]["read"] == 3
    assert [manifest["settings"][name] for name in ("min_items", "loans", "classification")] == [
        20,
        "keep",
        "wals",
    ]
    assert "model-transcribed" not in page_text(project / "_site", "")


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_build_leaves_the_previous_site(starter_site, tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    site = shutil.copytree(starter_site, tmp_path / "site")
    monkeypatch.setattr("asjp_portal.site.build.Portal.finish", fail)
    run("build", write_csv(tmp_path / "few.csv", starter_rows()[:3]), "--out", site, ok=False)
    assert files_of(site).keys() == files_of(starter_site).keys()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["few.csv", "site"]


def test_a_foreign_folder_is_safe_from_mkdocs_too(project):
    (project / "_site").mkdir()
    (project / "_site" / "thesis.tex").write_text("mine")
    result = mkdocs(project, "build")
    assert result.returncode
    assert "Traceback" not in result.stderr
    assert (project / "_site" / "thesis.tex").read_text() == "mine"


def test_one_list_without_place_or_family_builds(tmp_path):
    header, english = starter_rows()[:2]
    english[2:12] = [""] * 10
    run("build", write_csv(tmp_path / "one.csv", [header, english]), "--out", tmp_path / "site")
    assert "not a family" in page_text(tmp_path / "site", "families/not-classified")
    assert broken_links(tmp_path / "site") == []


def test_serve_from_any_folder(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "asjp_portal", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/languages/ENGLISH/") as response:
                assert b"Nearest lists" in response.read()
        finally:
            server.terminate()
    assert not list(tmp_path.iterdir())
