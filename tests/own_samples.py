"""Small word lists for these tests. The IPA is model-transcribed."""

import json

import xlsxwriter
from support import write_csv

GLOSSES = ["I", "THOU", "water", "to drink", "Breasts", "name", "two", "fish"]
ITEMS = [1, 2, 75, 54, 51, 100, 12, 19]
IPA = {
    "German": ["ɪç", "duː", "ˈvasɐ", "tʁɪŋkən", "bʁʊst", "naːmə", "t͡svaɪ", "fɪʃ"],
    "English": ["aɪ", "juː, ðaʊ", "wɔːtə", "dɹɪŋk", "bɹɛst", "neɪm", "tʰuː", "%fɪʃ"],
    "Dutch": ["ɪk", "jɛi", "ʋaːtər", "drɪŋkə", "bɔrst", "naːm", "tʋeː", ""],
}
CODES = {
    "German": ["iS", "du", "vasa", "tXiNk3n", "bXust", "nam3", "cvai", "fiS"],
    "English": ["ai", "yu, 8au", "wot3", "driNk", "brEst", "neim", "th~u", "%fiS"],
    "Dutch": ["ik", "yEi", "vat3r", "driNk3", "borst", "nam", "tve", ""],
}
EXPECTED = {
    name: {item: cell for item, cell in zip(ITEMS, row, strict=True) if cell} for name, row in CODES.items()
}


def by_row(words=IPA, glosses=GLOSSES):
    return [["language", *glosses], *([name, *row] for name, row in words.items())]


def by_column(words=IPA, glosses=GLOSSES):
    return [["concept", *words], *map(list, zip(glosses, *words.values(), strict=True))]


def long(words=IPA, glosses=GLOSSES):
    rows = [
        [name, gloss, cell]
        for name, row in words.items()
        for gloss, cell in zip(glosses, row, strict=True)
        if cell
    ]
    return [["language", "concept", "form"], *rows]


def write_xlsx(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def write_cldf(folder, forms, languages=None, parameters=None):
    """Each table is rows under a header of CLDF terms."""
    terms = "http://cldf.clld.org/v1.0/terms.rdf#"
    folder.mkdir()
    tables = []
    for kind, rows in ("FormTable", forms), ("LanguageTable", languages), ("ParameterTable", parameters):
        if rows:
            write_csv(folder / f"{kind}.csv", rows)
            columns = [{"name": name, "propertyUrl": terms + name} for name in rows[0]]
            tables.append(
                {"url": f"{kind}.csv", "dc:conformsTo": terms + kind, "tableSchema": {"columns": columns}}
            )
    (folder / "cldf-metadata.json").write_text(json.dumps({"tables": tables}), "utf-8")
    return folder


def cells_of(wordlists):
    """{ID: {item: "word, %loan"}}"""
    cells = {each.id: {} for each in wordlists.lists}
    for index, item, form, loan in wordlists.words[["list", "item", "form", "loan"]].values:
        row, word = cells[wordlists.lists[index].id], "%" * loan + form
        row[item] = f"{row[item]}, {word}" if item in row else word
    return cells
