"""The Python API, and the examples of its page in the manual."""

import os
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support import REPOSITORY, STARTER, read_csv, run

import asjp_portal


@pytest.fixture(scope="module")
def data():
    return asjp_portal.load()


def test_the_manual_s_examples_run(capsys):
    page, names = (REPOSITORY / "docs" / "python.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    printed = capsys.readouterr()
    assert "LDND" in printed.out and "DUTCH" in printed.out.splitlines()[-1]
    assert printed.err == ""


@pytest.mark.parametrize("measure", ["ldnd", "ldn", "pmi"])
def test_a_matrix_keeps_names_order_and_repeats_and_equals_the_command(data, measure, tmp_path):
    run("distances", STARTER, "--measure", measure, "--out", tmp_path / "all.csv")
    names, ids = ["fin", "ENGLISH", "Dutch", "ENGLISH"], ["FINNISH", "ENGLISH", "DUTCH", "ENGLISH"]
    matrix = data.matrix(names, measure=measure)
    assert list(matrix.index) == list(matrix.columns) == names
    assert np.allclose(matrix, read_csv(tmp_path / "all.csv", index_col=0).loc[ids, ids], atol=6e-5)
    assert data.distance("fin", "Dutch", measure=measure) == pytest.approx(matrix.iloc[0, 2])


def test_a_data_frame_reads_as_its_file(data):
    frame = pd.read_csv(STARTER, keep_default_na=False, na_values=[""])
    pd.testing.assert_frame_equal(asjp_portal.load(frame).matrix(), data.matrix())


def test_the_nearest_to_a_list_of_the_data_equal_the_command_s(data, tmp_path):
    found = data.nearest("ENGLISH", among=["HINDI", "ENGLISH", "DUTCH", "FINNISH"])
    run("nearest", "ENGLISH", "--among", STARTER, "--only", "hin,nld,fin", "--out", tmp_path / "near.csv")
    written = read_csv(tmp_path / "near.csv")
    assert len(found) == 3 and found["ldnd"].iloc[0] == pytest.approx(data.distance("ENGLISH", "DUTCH"))
    assert np.allclose(found["ldnd"], written["ldnd"], atol=6e-5)


def test_the_findings_have_the_site_s_tree_scores(starter_site, tmp_path):
    run("findings", STARTER, "--out", tmp_path)
    for name in "tree-scores.csv", "delta.csv":
        assert (tmp_path / name).read_bytes() == (starter_site / "findings" / "trees" / name).read_bytes()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _: asjp_portal.load("absent.csv"), "no such file"),
        (lambda _: asjp_portal.load(3), "not from 3"),
        (lambda _: asjp_portal.load(loan="keep"), "Did you mean loans"),
        (lambda _: asjp_portal.load(synonyms="two"), "whole number"),
        (lambda _: asjp_portal.load(pd.DataFrame()), "DataFrame"),
        (lambda data: data.matrix([]), "one or more"),
        (lambda data: data.distance("ENGLISH", "DUTCH", measure="x"), "no measure x"),
        (lambda data: data.matrix(measure="combined"), "typology"),
        (lambda data: data.tree(method="x"), "nj"),
        (lambda data: data.nearest("ENGLISH", count=0), "at least 1"),
    ],
)
def test_every_mistake_is_a_user_error(data, mistake, message):
    with pytest.raises(asjp_portal.UserError, match=message):
        mistake(data)


def test_it_is_silent_unless_asked(capsys):
    asjp_portal.load(STARTER).findings()
    assert capsys.readouterr() == ("", "")
    asjp_portal.load(STARTER, progress=True)
    assert "Reading starter.csv" in capsys.readouterr().err


def test_it_leaves_the_process_as_it_was_and_a_user_s_builder_alone(tmp_path):
    (tmp_path / "builder.py").write_text("raise SystemExit('the wrong builder')")
    code = """
import gc, logging, os
import numba, pandas
state = lambda: (dict(os.environ), gc.get_threshold(), list(logging.root.handlers))
before = state()
import asjp_portal
asjp_portal.load().distance("ENGLISH", "DUTCH")
print(state() == before)
"""
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (result.stdout, result.stderr) == ("True\n", "")
