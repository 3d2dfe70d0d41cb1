"""Damaged files give a result or a clear error, never a traceback."""

import json
import os
import random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from own_samples import by_column, by_row, cells_of, long, write_xlsx
from support import run, starter_rows, write_csv

from asjp_portal.cli import main
from asjp_portal.formats.sources import read
from asjp_portal.formats.typed_cells import is_placeholder
from asjp_portal.sounds import asjpcode
from asjp_portal.wordlists import items
from asjp_portal.wordlists.model import Reading

ROUNDS = int(os.environ.get("ASJP_PORTAL_FUZZ_ROUNDS", 40))
PIECES = [
    *',;\t\n\r"{}|@%~$/([#\0 ',
    "XXX",
    "name",
    "id",
    "concept",
    "-1",
    "9" * 30,
    "ʰ",
    "²",
    "nan",
    "1e999",
]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        # Headers are where most can go wrong.
        start = rng.randrange(min(len(data), rng.choice([60, 400, len(data)])) + 1)
        piece = rng.choice([rng.choice(PIECES).encode()] * 4 + [b"", rng.randbytes(1), data[:start][-80:]])
        data[start : start + rng.choice([0, 0, 1, 3, 30, 10_000])] = piece
    return bytes(data)


def assert_result_or_message(source, out):
    for command in ["check"], ["distances", "--out", str(out)]:
        result = CliRunner().invoke(main, [*command, str(source), "--min-items", "2"], catch_exceptions=False)
        assert result.exit_code == 0 or explains(result.output), result.output


def explains(output):
    return len(output.partition("Error: ")[2]) > 20


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    for layout in long, by_row, by_column:
        write_csv(folder / f"{layout.__name__}.csv", layout())
    write_xlsx(folder / "book.xlsx", Words=by_column())
    for name in "lists.txt", "set.zip", "set":
        run("convert", write_csv(folder / "wide.csv", starter_rows()[:3]), "--out", folder / name)
    return folder


@pytest.mark.parametrize(
    "name",
    [
        *("long.csv", "by_row.csv", "by_column.csv", "wide.csv", "book.xlsx", "lists.txt", "set.zip"),
        *("set/forms.csv", "set/languages.csv", "set/parameters.csv"),
    ],
)
def test_damaged_bytes(samples, tmp_path, name):
    file, rng = samples / name, random.Random(name)
    whole = file.read_bytes()
    for _ in range(ROUNDS):
        file.write_bytes(damaged(whole, rng))
        assert_result_or_message(samples / name.split("/")[0], tmp_path / "d.npy")
    file.write_bytes(whole)


def test_wrong_values_in_cldf_metadata(samples, tmp_path):
    file, rng = samples / "set/cldf-metadata.json", random.Random(1)
    whole = file.read_text("utf-8")
    for _ in range(ROUNDS):
        node = metadata = json.loads(whole)
        while node:
            parent, key = node, rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            key = "tables" if node is metadata and rng.random() < 0.6 else key
            node = node[key] if isinstance(node[key], dict | list) and rng.random() < 0.85 else None
        parent[key] = rng.choice([None, 7, "", "x", "ID", [], [1], {}, {"delimiter": 5}, {"encoding": "x"}])
        file.write_text(json.dumps(metadata), "utf-8")
        assert_result_or_message(file, tmp_path / "d.npy")
    file.write_text(whole, "utf-8")


word = st.text(asjpcode.SYMBOLS, min_size=1, max_size=6).filter(lambda each: not is_placeholder(each))
cell = st.lists(st.tuples(st.sampled_from(["", "%"]), word).map("".join), min_size=1, max_size=3).map(
    ", ".join
)


@given(st.data(), st.sampled_from([long, by_row, by_column]), st.integers(1, 3))
def test_any_table_is_read_as_written(tmp_path_factory, data, layout, count):
    numbers = data.draw(
        st.lists(st.sampled_from(list(items.GLOSSES)), min_size=3, max_size=8, unique=True).map(sorted)
    )
    words = {f"List {n}": [data.draw(cell) for _ in numbers] for n in range(count)}
    path = write_csv(
        tmp_path_factory.getbasetemp() / "any.csv", layout(words, [items.GLOSSES[n] for n in numbers])
    )
    expected = {name: dict(zip(numbers, row, strict=True)) for name, row in words.items()}
    assert cells_of(read(str(path), Reading(written_in="asjp"))) == expected
