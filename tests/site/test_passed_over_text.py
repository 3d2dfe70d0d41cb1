"""Markers stand wherever the readers pass text over. None may reach a site or a manifest."""

import gzip
import io
import json
import re
import zipfile

import pytest
import xlsxwriter
from support import STARTER, run, starter_rows, write_csv

MARKER = re.compile("secret|тайна".encode(), re.IGNORECASE)
HEADER, *ROWS = starter_rows()
FIRST = HEADER.index("I")
GLOSSES = HEADER[FIRST:]
WORDS = [row[FIRST:] for row in ROWS]


def workbook(path):
    by_row = [
        ["secret title"],
        ["id", "iso", "glottocode", "family", "notes", *GLOSSES, "secret column", ""],
        *([f"Row{n}", "", "", "Mine", "secret note", *WORDS[n], "secret", ""] for n in range(4)),
        ["secret subheading"],
    ]
    by_row[2][1:3] = "secret iso", "secret glottocode"
    by_row[2][5] += " (secret remark)"
    by_row[3][5] = "тайна"
    by_row[3][-1] = "secret under no heading"
    sheets = {
        "secret words": by_row,
        "secret (old), row 2": [["secret prose"]],
        "secret metadata": [["id", "iso"], ["secret list", "eng"]],
        "secret hidden": [["id", *GLOSSES], ["secret hidden list", *WORDS[5]]],
        "secret very hidden": [["id", *GLOSSES], ["secret very hidden list", *WORDS[6]]],
    }
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            sheet.write_comment(0, 0, "secret cell comment")
        book.get_worksheet_by_name("secret words").write_row(
            9, 0, ["secret hidden row", "", "", "", "", *WORDS[8]]
        )
        book.get_worksheet_by_name("secret words").set_row(9, options={"hidden": True})
        book.get_worksheet_by_name("secret hidden").hide()
        book.get_worksheet_by_name("secret very hidden").very_hidden()
    return path


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secret-folder")
    by_column = [["concept", "Column"], *map(list, zip(GLOSSES, WORDS[7], strict=True))]
    by_column += [["secret row", "ana"], ["secret empty row", ""], ["# secret comment", "secret"]]
    long = [["language", "concept", "ipa", "form"]]
    long += [["Long", gloss, "ʃə" + "ŋa" * n, "sha (secret)"] for n, gloss in enumerate(GLOSSES[:30])]
    long += [["Long", "secret concept", "ʃa", ""], ["Long", "I", "тайна", ""], ["secret", "", "", ""]]
    run("convert", STARTER, "--only", "eng,deu,nld,swe", "--out", folder / "text.txt")
    text = (folder / "text.txt").read_text("utf-8")
    text = re.sub(r"(\n1 I\t\S+).*", r"\1,  secret after two spaces", text)
    (folder / "text.txt").write_text(re.sub(r"(\n2 you\t.*)", r"\1 secret comment", text), "utf-8")
    tables = write_csv(folder / "long.csv", long), write_csv(folder / "columns.csv", by_column)
    return [workbook(folder / "book.xlsx"), folder / "text.txt", *tables]


def unpacked(name, content):
    yield name, name.encode() + content
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(name, gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))


def leaks(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert files
    return {
        name
        for file in files
        for name, content in unpacked(str(file.relative_to(folder)), file.read_bytes())
        if MARKER.search(content)
    }


def test_a_site_has_none_of_it(sources, tmp_path):
    run("build", *sources, "--out", tmp_path / "site")
    assert list((tmp_path / "site").rglob("*.zip"))
    assert leaks(tmp_path / "site") == set()
    page = (tmp_path / "site/check/index.html").read_text("utf-8")
    for kept in (
        "dropped a remark",
        "book.xlsx, sheet 1, row 3, column 6",
        "it is hidden",
        "not a Swadesh item",
    ):
        assert kept in page


def test_a_manifest_has_none_of_it(sources, tmp_path):
    run("distances", *sources, "--out", tmp_path / "d.csv")
    assert leaks(tmp_path) == set()
    notices = json.loads((tmp_path / "d.csv.manifest.json").read_text("utf-8"))["notices"]
    assert {f"book.xlsx, sheet {n}: passed over: it is hidden" for n in (4, 5)} < set(notices)


def test_check_shows_it(sources):
    said = run("check", *sources, ok=False)
    for marker in (
        "remark",
        "iso",
        "glottocode",
        "column",
        "row",
        "concept",
        "after two spaces",
        "very hidden",
    ):
        assert f"secret {marker}" in said
    assert "тайна" in said
