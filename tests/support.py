"""Small data sets, the command, and a web server, for all tests."""

import csv
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
from click.testing import CliRunner

from asjp_portal.cli import main
from asjp_portal.formats import sources
from asjp_portal.settings import Settings
from asjp_portal.wordlists import selection, words
from asjp_portal.wordlists.model import Doculect, Provenance, Reading, Wordlists

REPOSITORY = Path(__file__).resolve().parent.parent
STARTER = REPOSITORY / "data" / "starter.csv"
HOSTILE = [
    "Abu' Arapesh",
    "=|Hoan",
    "<b>x",
    "{{x}}",
    "a,b;c",
    '</script><img src=x onerror="alert(1)">',
    "%{z} &lt;",
]


def run(*arguments, ok=True):
    """Runs asjp-portal. Any traceback fails the test."""
    result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result.output


def load(data, **reading):
    return sources.read(data, Reading(**reading))


def select(wordlists, settings):
    return selection.select(wordlists, Settings().but(**settings)).requiring_some()


def selection_for(data, settings):
    return sources.read_selection(data, Settings.of(settings)).requiring_some()


def selection_of(lists, **settings):
    """`lists` has one {item: "word, word"} for each list."""
    doculects = [Doculect(f"L{index}", f"L{index}") for index in range(len(lists))]
    rows = [
        (index, item, form, loan, 0)
        for index, cells in enumerate(lists)
        for item, cell in cells.items()
        for form, loan in words.synonyms_in(cell)
    ]
    items = tuple(sorted({item for cells in lists for item in cells}))
    table, notices = words.checked(pd.DataFrame(rows, columns=words.COLUMNS), doculects, str)
    glosses = {item: f"item {item}" for item in items}
    wordlists = Wordlists(doculects, table, Provenance("test", "test"), notices, glosses=glosses)
    return select(wordlists, {"items": items, "min_items": 1} | settings)


def starter_rows():
    with STARTER.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read_csv(path, **options):
    return pd.read_csv(path, keep_default_na=False, na_values=[""], **options)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class QuietServer(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser that leaves a page drops its connections."""


@contextmanager
def serving(folder, handler=QuietHandler):
    with QuietServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
