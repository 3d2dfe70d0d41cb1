import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from browser_support import wait_until
from hypothesis import settings
from support import HOSTILE, REPOSITORY, run, serving, starter_rows, write_csv

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all tests of the v20 site, so that it is built once. Other tests go file by file."""
    for item in items:
        if "v20_site" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("v20_site"))
        else:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def cache_of_its_own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASJP_PORTAL_CACHE", str(folder))
        yield
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("ASJP_PORTAL_TEST_DATA", REPOSITORY.parent / "shared")).resolve()
    if not (folder / "data").is_dir():
        unavailable("the real data is missing: set ASJP_PORTAL_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def v20_zip(shared):
    return shared / "data" / "asjp-v20.zip"


@pytest.fixture(scope="session")
def starter_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("starter") / "site"
    run("build", "--out", site)
    return site


@pytest.fixture(scope="session")
def v20_site(v20_zip, tmp_path_factory):
    site = tmp_path_factory.mktemp("v20") / "site"
    run("build", v20_zip, "--typology", v20_zip.with_name("wals-v2020.zip"), "--out", site)
    yield site
    shutil.rmtree(site)


@pytest.fixture(scope="session")
def hostile_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    header, *rows = starter_rows()[: len(HOSTILE) + 1]
    for row, name in zip(rows, HOSTILE, strict=True):
        row[0], row[1], row[8] = name, name, ""
        row[9] = f"<i Family > {name.replace('>', '')}"
    run("build", write_csv(folder / "lists.csv", [header, *rows]), "--out", folder / "site")
    return folder / "site"


@pytest.fixture(scope="session")
def r():
    """Runs R code in a folder, and returns the lines that it prints."""

    def rscript(code, folder=None):
        return subprocess.run(
            ["Rscript", "-"], input=code, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )

    if (
        not shutil.which("Rscript")
        or rscript("library(ape); library(phangorn); library(jsonlite); library(nlme)\n").returncode
    ):
        unavailable("R with ape, phangorn, jsonlite and nlme is not installed")

    def printed(code, folder):
        result = rscript(code + "\n", folder)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    return printed


@pytest.fixture(scope="session")
def mrbayes(tmp_path_factory):
    """Has MrBayes read a file and run some commands, and returns what it prints."""
    if not shutil.which("mb"):
        unavailable("MrBayes is not on PATH")

    def printed(file, commands):
        folder = tmp_path_factory.mktemp("mrbayes")
        shutil.copy(file, folder / "data.nex")
        (folder / "run.nex").write_text(f"#NEXUS\nbegin mrbayes;\nexecute data.nex;\n{commands}\nend;\n")
        result = subprocess.run(
            ["mb", "run.nex"], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout
        return result.stdout

    return printed


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        unavailable("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def firefox(tmp_path):
    """A Marionette session, since Playwright drives only its own build. Downloads go to `tmp_path`."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        unavailable("Firefox is not on PATH")
    from marionette_driver.marionette import Marionette

    preferences = {
        "marionette.port": 0,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
    }
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        )
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            # Firefox picks a free port, and writes it here.
            port = profile / "MarionetteActivePort"
            wait_until(lambda: port.exists() and port.read_text())
            session = Marionette(port=int(port.read_text()))
            session.start_session()
            yield session
            session.delete_session()
        finally:
            process.terminate()


@pytest.fixture
def visit(browser):
    """Opens a page of a site, served from a sub-path. Console errors and outside requests fail the test.

    A test that makes requests fail names the errors that it `expects`, as a pattern.
    """
    problems, addresses = [], {}
    with ExitStack() as stack:

        def open_page(site, path="", expects="(?!)", **options):
            def note(problem):
                if not re.search(expects, problem):
                    problems.append(problem)

            if site not in addresses:
                addresses[site] = stack.enter_context(serving(site.parent)) + f"{site.name}/"
            home = addresses[site]
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.on("console", lambda message: message.type == "error" and note(message.text))
            page.on("pageerror", lambda error: note(str(error)))
            page.on(
                "request",
                lambda sent: sent.url.startswith((home, "blob:", "data:")) or problems.append(sent.url),
            )
            page.goto(home + path)
            return page

        yield open_page
        seen = list(problems)
    assert seen == []
