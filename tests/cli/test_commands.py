import gzip
import hashlib
import json
import os
import socket
import subprocess
import sys

import dendropy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STARTER, read_csv, run, starter_rows, write_csv

from asjp_portal.formats.matrices import write_square_csv


def test_csv_and_npy_hold_the_same_matrix(tmp_path):
    summary = run("distances", STARTER, "--out", tmp_path / "m.csv")
    run("distances", STARTER, "--out", tmp_path / "m.npy")
    table, matrix = read_csv(tmp_path / "m.csv", index_col="id"), np.load(tmp_path / "m.npy")
    assert matrix.dtype == np.float32
    assert (tmp_path / "m.ids.txt").read_text().splitlines() == list(table.index) == list(table.columns)
    np.testing.assert_allclose(table, matrix, atol=5.1e-5)
    assert f"{len(table) + 2} read, {len(table)} used" in summary
    assert "2 long extinct" in summary
    for file in tmp_path / "m.csv", tmp_path / "m.npy":
        stated = json.loads(file.with_name(f"{file.name}.manifest.json").read_bytes())["files"][file.name]
        assert stated["sha256"] == hashlib.sha256(file.read_bytes()).hexdigest()


def test_options_reach_the_result_and_its_manifest(tmp_path):
    run("distances", STARTER, "--out", tmp_path / "ldnd.csv")
    options = (
        "--measure",
        "LDN",
        "--extinction-cutoff",
        0,
        "--loans",
        "keep",
        "--synonyms",
        1,
        "--min-items",
        30,
    )
    run("distances", STARTER, "--out", tmp_path / "ldn.csv.gz", *options)
    ldnd, ldn = (read_csv(tmp_path / name, index_col="id") for name in ("ldnd.csv", "ldn.csv.gz"))
    assert "LATIN" in ldn.index
    assert "LATIN" not in ldnd.index
    assert ldn.to_numpy().max() <= 1 < ldnd.to_numpy().max()
    manifest = json.loads((tmp_path / "ldn.csv.gz.manifest.json").read_text())
    assert (manifest["measure"], manifest["settings"]["loans"], manifest["settings"]["synonyms"]) == (
        "ldn",
        "keep",
        1,
    )


def test_tree_groups_close_relatives(tmp_path):
    run("tree", STARTER, "--out", tmp_path / "t.nwk")
    tree = dendropy.Tree.get(
        path=tmp_path / "t.nwk", schema="newick", preserve_underscores=True, rooting="force-rooted"
    )
    clade = tree.mrca(taxon_labels=["DUTCH", "STANDARD_GERMAN"])
    assert "FINNISH" not in [leaf.taxon.label for leaf in clade.leaf_nodes()]
    assert len(tree.leaf_nodes()) == len(starter_rows()) - 3


def test_no_item_in_common_is_blank_and_explained(tmp_path):
    header, *rows = starter_rows()[:5]
    rows[0][32:], rows[1][12:32] = [""] * 20, [""] * 20
    data = write_csv(tmp_path / "lists.csv", [header, *rows])
    run("distances", data, "--out", tmp_path / "m.csv", "--min-items", 10)
    assert (tmp_path / "m.csv").read_text().splitlines()[1].startswith("ENGLISH,0.0000,,0.")
    summary = run("tree", data, "--out", tmp_path / "t.nwk", "--min-items", 10)
    assert "no item in common with another list: ENGLISH" in summary
    assert "nan" not in (tmp_path / "t.nwk").read_text()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.txt", None, "no such file"),
        ("cut.zip", b"PK\x03\x04 and no more", "damaged"),
        ("cldf-metadata.json", b"{", "not valid JSON"),
        ("cldf-metadata.json", b"[]", "not CLDF metadata"),
        ("empty.txt", b"", "empty.txt"),
        ("noise.txt", bytes(range(256)), "noise.txt"),
    ],
)
def test_bad_input_is_a_message_and_leaves_the_old_result(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    (tmp_path / "m.csv").write_text("earlier")
    assert message in run("distances", tmp_path / name, "--out", tmp_path / "m.csv", "--force", ok=False)
    assert (tmp_path / "m.csv").read_text() == "earlier"


def test_the_input_is_never_overwritten(tmp_path):
    data = write_csv(tmp_path / "lists.csv", starter_rows())
    before = data.read_bytes()
    assert "is the input" in run("distances", data, "--out", data, ok=False)
    assert data.read_bytes() == before


def test_ipa_is_printed_whatever_the_code_page(tmp_path):
    rows = [["id", "I", "we", "fish"], ["A", "aɪ", "wiː", "fɪʃ"], ["B", "ɪç", "viːɐ", "fɪʃ"]]
    command = "compare", write_csv(tmp_path / "ipa.csv", rows), "A", "B", "--transcription", "ipa"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, "-m", "asjp_portal", *command], env=environment)
    assert "ʃ" in printed.decode()


def test_serve_names_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "Choose another with --port" in run("serve", "--port", other.getsockname()[1], ok=False)


@given(value=st.one_of(st.floats(0, 2, width=32), st.floats(0, 1e6, width=32), st.just(0.53125)))
def test_numbers_are_rounded_as_python_rounds_them(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "number.csv.gz"
    write_square_csv(path, np.array([[value]], np.float32), np.arange(1), ["=x"])
    assert gzip.decompress(path.read_bytes()).decode() == f"id,'=x\n'=x,{value:.4f}\n"
