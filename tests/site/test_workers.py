"""A site that is large enough to be written by worker processes."""

import os
import subprocess
import sys
import time

import psutil
import pytest
from site_checks import contents_of
from support import starter_rows, write_csv

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has workers")


def start_build(folder, out, cores, **options):
    environment = {"NUMBA_NUM_THREADS": str(cores), "ASJP_PORTAL_CACHE": str(folder / f"cache-{cores}")}
    command = [sys.executable, "-m", "asjp_portal", "build", folder / "lists.csv", "--out", out]
    return subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With 410 lists, and their site from two workers."""
    folder = tmp_path_factory.mktemp("workers")
    header, *rows = starter_rows()
    write_csv(
        folder / "lists.csv", [header, *([f"{row[0]}_{n}", *row[1:]] for n in range(5) for row in rows)]
    )
    with start_build(folder, folder / "site", 2) as process:
        errors = process.communicate()[1]
    assert process.returncode == 0, errors
    return folder


def test_workers_write_the_same_bytes_as_one_process(folder):
    with start_build(folder, folder / "alone", 1) as process:
        process.communicate()
    assert contents_of(folder / "alone") == contents_of(folder / "site")


def test_a_killed_build_leaves_no_worker_and_the_old_site_whole(folder):
    # A changed page keeps the build from reusing the site.
    (folder / "site" / "check" / "index.html").write_text("Old")
    before = contents_of(folder / "site")
    with start_build(folder, folder / "site", 2) as process:
        while len(workers := psutil.Process(process.pid).children()) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
        # The workers hold this pipe, so it ends only when they do.
        process.communicate(timeout=60)
    _, alive = psutil.wait_procs(workers, timeout=1)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    assert contents_of(folder / "site") == before


def test_a_template_s_error_in_a_worker_names_its_line(folder):
    (folder / "mine" / "templates").mkdir(parents=True)
    (folder / "mine" / "templates" / "language.html").write_text("\n{{ absent }}")
    (folder / "mine" / "site").mkdir()
    text = (
        "{site_name: M, docs_dir: site, theme: {name: null, custom_dir: templates}, plugins: [asjp-portal]}"
    )
    (folder / "mine" / "mkdocs.yml").write_text(text)
    with start_build(folder, folder / "broken", 2, cwd=folder / "mine", text=True) as process:
        errors = process.communicate()[1]
    assert "language.html, line 2" in errors and "Traceback" not in errors
