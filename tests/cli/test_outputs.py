"""No command loses a file, loosens its permissions or ends in a traceback over its name."""

import os
import socket
import stat
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from site_checks import page_text
from support import STARTER, read_csv, run, starter_rows, write_csv

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes or names")
WRITERS = [
    (["distances", STARTER, "--out", "mine.csv"], "mine.csv"),
    (["distances", STARTER, "--out", "mine.npy"], "mine.ids.txt"),
    (["distances", STARTER, "--out", "mine.csv"], "mine.csv.manifest.json"),
    (["tree", STARTER, "--out", "mine.nwk"], "mine.nwk"),
    (["nearest", STARTER, "--among", STARTER, "--out", "mine.csv"], "mine.csv"),
    (["train-pmi", STARTER, "--out", "mine.csv"], "mine.csv"),
    (["findings", STARTER, "--out", "."], "dates.csv"),
    (["convert", STARTER, "--out", "."], "forms.csv"),
    (["convert", "--blank", "--out", "mine.xlsx"], "mine.xlsx"),
    *((["convert", STARTER, "--out", name], name) for name in ("a.txt", "a.zip", "a.xlsx", "a.geojson")),
]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_only_an_empty_file_or_our_own_is_replaced(command, name):
    file = Path(name)
    file.write_text("months of typing")
    assert "--force" in run(*command, ok=False)
    assert [(path, path.read_text()) for path in Path().iterdir()] == [(file, "months of typing")]
    file.write_text("")
    run(*command)
    ours = file.read_bytes()
    run(*command)
    file.write_bytes(ours + b"and my notes")
    assert "--force" in run(*command, ok=False)
    assert file.read_bytes().endswith(b"and my notes")
    run(*command, "--force")
    assert file.read_bytes() == ours


def test_force_never_replaces_an_input():
    data = write_csv(Path("lists.csv"), starter_rows())
    assert "is the input" in run("distances", data, "--out", data, "--force", ok=False)


def test_a_table_of_an_earlier_run_stays_ours():
    for options in ["--donor", "DUTCH"], [], ["--donor", "SPANISH"]:
        run("findings", STARTER, "--out", "tables", *options)
    assert "SPANISH" not in set(read_csv("tables/donor-loans.csv")["list"])


def test_cldf_is_not_spread_among_other_files():
    Path("thesis.tex").write_text("mine")
    assert "not an empty folder" in run("convert", STARTER, "--out", ".", ok=False)


@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_link():
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    run("distances", STARTER, "--out", "link.csv")
    assert Path("link.csv").is_symlink()
    assert (mode_of("private.csv"), Path("private.csv").read_text()[:3]) == (0o600, "id,")


@posix_only
def test_a_private_site_and_the_cache_stay_private(monkeypatch):
    monkeypatch.setenv("ASJP_PORTAL_CACHE", "cache")
    Path("cache/results").mkdir(0o755, parents=True)
    Path("site").mkdir(0o700)
    data = write_csv(Path("few.csv"), starter_rows()[:3])
    run("build", data, "--out", "site")
    Path("site/downloads/words.csv").chmod(0o600)
    Path("site/.git").mkdir(0o700)
    run("build", data, "--out", "site")
    modes = [mode_of(path) for path in ("site", "site/downloads/words.csv", "site/.git", "cache/results")]
    assert modes == [0o700, 0o600, 0o700, 0o700]


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_refused_rename_is_retried_and_the_finished_site_kept(monkeypatch, refusals):
    data, replace = write_csv(Path("few.csv"), starter_rows()[:3]), Path.replace
    run("build", data, "--out", "site")
    left = iter(range(refusals))

    def refusing(source, target):
        if source.parts[-2:] == (".site.building", "site") and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    output = run("build", write_csv(data, starter_rows()[:4]), "--out", "site", ok=refusals == 2)
    assert len(read_csv("site/downloads/lists.csv")) == (3 if refusals == 2 else 2)
    if refusals > 2:
        assert "It stays in" in output
        assert len(read_csv(".site.building/site/downloads/lists.csv")) == 3


@posix_only
def test_a_name_that_is_not_utf8_is_a_message():
    name = os.fsdecode(b"caf\xe9.csv")
    assert "is not UTF-8. Rename" in run("distances", name, "--out", "d.csv", ok=False)


def test_a_typology_that_is_not_there_is_an_error():
    for command, out in ("distances", "d.csv"), ("tree", "t.nwk"):
        assert "nope.zip: no such" in run(command, STARTER, "--typology", "nope.zip", "--out", out, ok=False)


@pytest.fixture
def project(monkeypatch):
    run("init", "portal")
    monkeypatch.chdir("portal")


def set_in_project(name, value):
    settings = Path("mkdocs.yml").read_text("utf-8")
    lines = [f"      {name}: {value}" if f" {name}:" in line else line for line in settings.splitlines()]
    Path("mkdocs.yml").write_text("\n".join(lines), "utf-8")


def test_commands_give_the_numbers_of_the_projects_site(project):
    set_in_project("synonyms", 1)
    run("build", STARTER)
    assert "Settings from mkdocs.yml: synonyms 1" in run("distances", STARTER, "--out", "d.csv")
    assert Path("d.csv").read_bytes() == Path("_site/downloads/world-ldnd.csv").read_bytes()
    assert "mkdocs.yml" not in run("distances", STARTER, "--out", "d.csv", "--synonyms", 2)
    assert Path("d.csv").read_bytes() != Path("_site/downloads/world-ldnd.csv").read_bytes()
    for command in (
        ("check", STARTER),
        ("compare", STARTER, "eng", "nld"),
        ("tree", STARTER, "--out", "t.nwk"),
    ):
        assert "synonyms 1" in run(*command)
    assert "findings DATA --synonyms 1 --donor" in page_text(Path("_site"), "findings/loans")


@pytest.mark.parametrize(("value", "message"), [("many", "synonyms"), ("[", "mkdocs.yml")])
def test_a_broken_project_stops_every_command(project, value, message):
    set_in_project("synonyms", value)
    assert message in run("distances", "lists.xlsx", "--out", "d.csv", ok=False)


def test_any_file_that_a_template_includes_renews_the_pages(project):
    Path("templates/base.html").write_text(
        '{% extends "portal/base.html" %}{% block footer %}{% include "funder.svg" %}{% endblock %}'
    )
    for funder in "First Fund", "Second Fund":
        Path("templates/funder.svg").write_text(funder)
        run("build")
        assert funder in page_text(Path("_site"), "languages/ENGLISH")


def test_serve_shows_the_last_good_site_and_the_error_while_a_file_is_broken(project):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    printed = []

    def page_after(text):
        for line in server.stdout:
            printed.append(line)
            if text in line:
                break
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/languages/ENGLISH/", timeout=30) as response:
            return response.read().decode()

    command = [sys.executable, "-u", "-m", "asjp_portal", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            page_after("Serving on")
            for path, broken in (Path("lists.xlsx"), b"PK <b>"), (Path("mkdocs.yml"), b"site_name: [<b>"):
                whole = path.read_bytes()
                path.write_bytes(broken)
                page = page_after("Still serving")
                assert "Nearest lists" in page and path.name in page.partition('role="alert"')[2]
                assert "<b>" not in page and page.rstrip().endswith("</html>")
                path.write_bytes(whole)
                assert 'role="alert"' not in page_after("Result")
        finally:
            server.terminate()
    assert "Traceback" not in "".join(printed)


def test_serve_follows_a_data_file_that_was_named_after_it_started(project):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def lists_after_next_build():
        assert any("Result" in line for line in server.stdout)
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/downloads/lists.csv") as response:
            return len(read_csv(response))

    command = [sys.executable, "-u", "-m", "asjp_portal", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stdout)
            write_csv(Path("later.csv"), starter_rows()[:3])
            set_in_project("data", "later.csv")
            assert lists_after_next_build() == 2
            write_csv(Path("later.csv"), starter_rows()[:4])
            assert lists_after_next_build() == 3
        finally:
            server.terminate()
