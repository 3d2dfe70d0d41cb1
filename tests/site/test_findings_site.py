"""The Findings section and its commands, as a user meets them."""

import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from simulated_world import structure_dataset
from site_checks import broken_links, page_text
from support import REPOSITORY, STARTER, read_csv, run, starter_rows, write_csv

QUESTIONS = (
    *("stability", "list-length", "agreement", "geography", "typology", "transcription"),
    *("classification", "loans", "relationships", "dates"),
)
# With no closing bracket, which would part a lineage.
HOSTILE = "=<img src=x onerror=alert(1)"


@pytest.fixture(scope="module")
def typology(tmp_path_factory):
    """Random features for all starter languages but the first, English."""
    rng = np.random.default_rng(0)
    codes = read_csv(STARTER)["glottocode"].dropna().unique()[1:]
    values = [(code, f"{HOSTILE}{feature}", rng.integers(3)) for code in codes for feature in range(15)]
    return structure_dataset(tmp_path_factory.mktemp("typology"), values)


@pytest.fixture(scope="module")
def site(typology, tmp_path_factory):
    folder = tmp_path_factory.mktemp("findings")
    rows = [[cell.replace("Uralic", HOSTILE) for cell in row] for row in starter_rows()]
    run("build", write_csv(folder / "lists.csv", rows), "--typology", typology, "--out", folder / "site")
    return folder / "site"


def test_pages_state_the_numbers_of_their_tables(site):
    stability, dates = read_csv(site / "findings/stability.csv"), read_csv(site / "findings/dates.csv")
    assert f"highest estimated stability are “{stability['gloss'][0]}”" in page_text(
        site, "findings/stability/"
    )
    stated = re.search(r"years ago\s*([\d,]+) to ([\d,]+)", page_text(site, "families/indo-european/"))
    in_table = dates[dates["family"] == "Indo-European"][["years_low", "years_high"]].iloc[0]
    assert [int(each.replace(",", "")) for each in stated.groups()] == pytest.approx(list(in_table), abs=50)
    assert f"'{HOSTILE}" in set(dates["family"])
    assert not broken_links(site)


def test_language_pages_show_the_combined_neighbours_of_the_download(site):
    distances = read_csv(site / "findings/combined.csv", index_col=0)["DUTCH"].drop("DUTCH")
    text = page_text(site, "languages/DUTCH/")
    assert f"{distances.min():.4f}" in text.partition("Nearest by words and grammar")[2]
    assert "words and grammar" not in page_text(site, "languages/ENGLISH/")


@pytest.mark.parametrize("question", QUESTIONS)
def test_figures_are_drawn_on_a_phone_and_text_stays_text(site, visit, question):
    page = visit(site, f"findings/{question}/", viewport={"width": 375, "height": 700}, color_scheme="dark")
    page.wait_for_function(
        "[...document.querySelectorAll('.plot')].every(plot => plot.querySelector('.point'))"
    )
    assert page.locator(".plot").count() or "cannot answer" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator("main img").count() == 0
    if question == "dates":
        assert HOSTILE in page.locator(".plot").text_content()


@pytest.mark.parametrize(
    ("lists", "dropped", "missing"),
    [
        (2, (), {"stability": "at least 2 families", "transcription": "written in IPA"}),
        (82, ("glottolog", "wals", "ethnologue"), {"agreement": "classified", "dates": "classified family"}),
        (
            82,
            ("latitude", "longitude"),
            {"geography": "coordinates", "loans": "coordinates", "dates": "coordinates"},
        ),
    ],
)
def test_thin_data_says_what_is_missing(tmp_path, typology, lists, dropped, missing):
    rows = starter_rows()[: lists + 1]
    rows = [[cell for name, cell in zip(rows[0], row, strict=True) if name not in dropped] for row in rows]
    run("build", write_csv(tmp_path / "thin.csv", rows), "--typology", typology, "--out", tmp_path / "site")
    for question, reason in missing.items():
        assert reason in page_text(tmp_path / "site", f"findings/{question}/").partition("Procedure")[0]
    for question in QUESTIONS:
        assert " nan" not in page_text(tmp_path / "site", f"findings/{question}/")


def test_the_command_writes_the_same_tables_on_one_thread_as_on_three(tmp_path, typology):
    for threads in "13":
        command = [
            sys.executable,
            "-m",
            "asjp_portal",
            "findings",
            STARTER,
            "--typology",
            typology,
            "--donor",
            "SPANISH",
        ]
        environment = os.environ | {"NUMBA_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads}
        subprocess.run([*command, "--out", tmp_path / threads], cwd=REPOSITORY, env=environment, check=True)
    one, three = (json.loads((tmp_path / threads / "findings.manifest.json").read_text()) for threads in "13")
    assert {"stability.csv", "relationships.csv", "loans.csv", "donor-loans.csv"} <= one["files"].keys()
    assert one == three


def test_the_combined_measure_can_be_recomputed_from_its_parts(tmp_path, typology):
    for measure in "ldnd", "typological", "combined":
        run(
            "distances",
            STARTER,
            "--measure",
            measure,
            "--typology",
            typology,
            "--out",
            tmp_path / f"{measure}.csv",
        )
    ldnd, features, combined = (
        read_csv(tmp_path / f"{m}.csv", index_col=0) for m in ("ldnd", "typological", "combined")
    )
    scale = json.loads((tmp_path / "combined.csv.manifest.json").read_text())["typology"]["scale"]
    expected = 0.75 * ldnd + 0.25 * scale * features
    assert combined.to_numpy() == pytest.approx(expected.to_numpy(), abs=2e-4, nan_ok=True)
    assert combined["ENGLISH"].drop("ENGLISH").isna().all()
    run("tree", STARTER, "--measure", "combined", "--typology", typology, "--out", tmp_path / "tree.nwk")
    tree = (tmp_path / "tree.nwk").read_text()
    assert "DUTCH" in tree
    assert "ENGLISH" not in tree


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("distances", "--measure", "combined"), "needs --typology"),
        (("distances", "--measure", "combined", "--typology", "absent.zip"), "no such file"),
        (("findings", "--typology", STARTER), "not valid JSON"),
        (("findings", "--donor", "KLINGON"), "exactly that ID"),
    ],
)
def test_mistakes_are_explained(tmp_path, arguments, message):
    assert message in run(arguments[0], STARTER, *arguments[1:], "--out", tmp_path / "out.csv", ok=False)


def test_the_typological_data_is_never_overwritten(tmp_path, typology):
    copy = shutil.copytree(typology, tmp_path / "typology")
    before = (copy / "ValueTable.csv").read_bytes()
    options = "--measure", "typological", "--typology", copy, "--out", copy / "ValueTable.csv"
    assert "is the input" in run("distances", STARTER, *options, ok=False)
    assert (copy / "ValueTable.csv").read_bytes() == before
