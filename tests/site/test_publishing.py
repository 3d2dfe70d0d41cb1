"""A user's own project, the cache of results, and builds that repeat, fail or are killed."""

import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from site_checks import broken_links, contents_of, page_text
from support import REPOSITORY, run, starter_rows, write_csv

from asjp_portal.runtime.cache import Cache
from asjp_portal.site import inspection


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(tmp_path / "cache"))
    run("init", tmp_path / "portal", "--source", "git+https://example.org/portal@abc")
    monkeypatch.chdir(tmp_path / "portal")
    return tmp_path / "portal"


def change(path, *replacements):
    text = path.read_text("utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, "utf-8")


def test_a_project_takes_its_owners_look(project, monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://example.org/words")
    shutil.copy(REPOSITORY / "site" / "assets" / "logo.svg", project / "site" / "mine.svg")
    settings = (
        ("logo:", "logo: mine.svg"),
        (" colour:", ' colour: "#803080"'),
        ("citation:", "citation: A & B 2027"),
    )
    change(project / "mkdocs.yml", ("My word lists", "Words <here>"), *settings)
    override = '{% extends "portal/base.html" %}{% block footer %}{{ super() }}Funded by us{% endblock %}'
    (project / "templates" / "base.html").write_text(override)
    run("build")
    site = project / "_site"
    english = (site / "languages" / "ENGLISH" / "index.html").read_text("utf-8")
    for part in (
        "Words &lt;here&gt;",
        "../../mine.svg",
        "#803080",
        "Funded by us",
        ">About</a>",
        "word list of English",
    ):
        assert part in english
    assert "A & B 2027" in page_text(site, "cite")
    assert broken_links(site) == []
    addresses = {each.text for each in ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")}
    assert len(addresses) == len(list(site.rglob("index.html")))
    assert {"https://example.org/words/", "https://example.org/words/about/"} < addresses
    assert 'href="/words/assets/css/theme.css"' in (site / "404.html").read_text("utf-8")
    dataset = json.loads(re.search(r'ld\+json">(.*?)</script>', (site / "index.html").read_text("utf-8"))[1])
    assert "https://example.org/words/downloads/lists.csv" in [
        each["contentUrl"] for each in dataset["distribution"]
    ]
    assert "example.org/portal@abc" in (project / "requirements.txt").read_text()
    assert (project / ".github" / "workflows" / "pages.yml").is_file()
    assert "not an empty folder" in run("init", project, ok=False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("min_items:", "min_itmes: 3", "no setting min_itmes. Did you mean min_items?"),
        ("site_url:", "site_uri:", "Did you mean site_url?"),
        (" colour:", " colour: red;}", "write colour like"),
        (" colour:", " colour: #803080", "with the quotes"),
        ("logo:", "logo: absent.png", "the logo absent.png is not in"),
    ],
)
def test_a_wrong_setting_is_named(project, old, new, message):
    change(project / "mkdocs.yml", (old, new))
    assert message in run("build", ok=False)


def test_a_broken_template_gives_file_and_line(project):
    (project / "templates" / "concepts.html").write_text("fine\n{{ absent }}")
    assert "concepts.html, line 2" in run("build", ok=False)


def test_prose_and_templates_recompute_nothing_but_data_does(project, monkeypatch):
    run("build")
    family = page_text(project / "_site", "families/indo-european")
    with monkeypatch.context() as patch:
        patch.setattr("asjp_portal.findings.analysis.distance_matrices", None)
        patch.setattr("asjp_portal.findings.analysis.neighbour_joining", None)
        patch.setattr("asjp_portal.findings.results.dates", None)
        patch.setattr("asjp_portal.findings.analysis.FamilyTrees", None)
        change(project / "site" / "about.md", ("This page is yours", "This page is [mine](../absent/)"))
        output = run("build")
        assert "Reusing the data pages" in output
        assert "about/index.html links to ../absent/" in output
        (project / "templates" / "concepts.html").write_text("Mine")
        run("build")
    assert page_text(project / "_site", "families/indo-european") == family
    assert "is mine" in page_text(project / "_site", "about")
    assert page_text(project / "_site", "concepts") == "Mine"

    def matrix(rows, *options):
        run("build", write_csv(project / "lists.csv", rows), *options)
        return (project / "_site" / "downloads" / "world-ldnd.csv").read_text()

    rows = starter_rows()[:4]
    matrices = [matrix(rows), matrix(rows, "--loans", "keep")]
    rows[1][-1] = "nam"
    assert len({*matrices, matrix(rows)}) == 3


@pytest.mark.parametrize(
    "spoil", [lambda kept: kept[:-1], lambda kept: b"", lambda kept: kept.replace(b"old", b"odd")]
)
def test_a_damaged_cache_is_never_believed(project, spoil):
    assert (
        Cache("key").remember("result", lambda: "old")
        == Cache("key").remember("result", lambda: "new")
        == "old"
    )
    [file] = (project.parent / "cache" / "results").iterdir()
    shutil.copy(file, file.with_name("result-other"))
    file.write_bytes(spoil(file.read_bytes()))
    assert (
        Cache("key").remember("result", lambda: "new")
        == Cache("other").remember("result", lambda: "new")
        == "new"
    )


def test_the_cache_keeps_to_its_size(project, monkeypatch):
    monkeypatch.setattr("asjp_portal.runtime.cache.MAX_BYTES", 2500)
    for number in range(5):
        Cache(str(number)).store("result", bytes(1000))
    assert len(list((project.parent / "cache" / "results").iterdir())) == 2


def test_the_hosts_limits_are_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(inspection, "MAX_FILE_BYTES", 5)
    monkeypatch.setattr(inspection, "MAX_SITE_BYTES", 8)
    (tmp_path / "large.csv").write_text("0123456789")
    assert [problem.split(" is ")[0] for problem in inspection.problems_of(tmp_path, ["large.csv"])] == [
        "large.csv",
        "The site",
    ]


def start_build(out, *launcher, **environment):
    command = [*launcher, sys.executable, "-m", "asjp_portal", "build", "--out", out]
    return subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def test_builds_on_any_threads_give_the_same_bytes_and_can_share_a_cache(starter_site, tmp_path):
    def build(threads):
        settings = {
            "NUMBA_NUM_THREADS": threads,
            "PYTHONHASHSEED": threads,
            "ASJP_PORTAL_CACHE": str(tmp_path / "cache"),
        }
        with start_build(tmp_path / threads, **settings) as process:
            return process.communicate()[1]

    list(ThreadPoolExecutor().map(build, "14"))
    assert "Reusing the data pages" not in build("2")
    for threads in "142":
        assert contents_of(tmp_path / threads) == contents_of(starter_site)


def test_after_kills_the_old_site_is_whole_and_the_next_build_right(starter_site, tmp_path):
    site, cache = tmp_path / "site", str(tmp_path / "cache")
    run("build", write_csv(tmp_path / "few.csv", starter_rows()[:3]), "--out", site)
    before = contents_of(site)
    for step in "Comparing", "Inferring family trees", "Writing the pages":
        with start_build(site, ASJP_PORTAL_CACHE=cache) as process:
            assert any(step in line for line in process.stderr)
            process.kill()
        assert contents_of(site) == before
    with start_build(site, ASJP_PORTAL_CACHE=cache) as process:
        process.communicate()
    assert contents_of(site) == contents_of(starter_site)


def test_a_disk_that_takes_no_more_leaves_the_old_site_and_spoils_no_cache(starter_site, tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows cannot limit the size of a process's files")
    site, cache = tmp_path / "site", str(tmp_path / "cache")
    run("build", write_csv(tmp_path / "few.csv", starter_rows()[:3]), "--out", site)
    before = contents_of(site)
    for blocks in 8, 2000:
        limited = "sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh"
        with start_build(site, *limited, ASJP_PORTAL_CACHE=cache) as process:
            messages = process.communicate()[1]
        assert process.returncode == 1
        assert "File too large" in messages
        assert "Traceback" not in messages
        assert contents_of(site) == before
    with start_build(site, ASJP_PORTAL_CACHE=cache) as process:
        process.communicate()
    assert process.returncode == 0
    assert contents_of(site) == contents_of(starter_site)
