"""The templates, blocks and values that the manual promises."""

from site_checks import page_text
from support import run

SHARED = (
    "identity.name, identity.own_pages, provenance.licence, settings.min_items, classification_name, version,"
    " lists[0].glottocode, names[0], urls.languages[0], paths.CHECK, findings_url, root, url"
)
PAGES = {
    "language.html": ("languages/ENGLISH", "index, doculect.iso, family.name, neighbours[0].shared_items"),
    "family.html": ("families/indo-european", "group.name, members[0], used, languages"),
    "concept.html": ("concepts/water", "item, gloss, attested, loans"),
    "languages.html": ("languages", "letters[0][1]"),
    "families.html": ("families", "rows[0].used"),
    "concepts.html": ("concepts", "rows[0].gloss"),
    "check.html": ("check", "errors, warnings"),
    "findings/question.html": ("findings/dates", "url"),
    "findings/index.html": ("findings", "url"),
    "main.html": ("about", "page.title"),
}


def test_each_page_can_be_extended_with_its_values(tmp_path, monkeypatch):
    run("init", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")
    for name, (_, values) in PAGES.items():
        path = tmp_path / "mine" / "templates" / name
        path.parent.mkdir(exist_ok=True)
        shown = "".join(f"{{{{ {value} }}}}" for value in f"{SHARED}, {values}".split(","))
        path.write_text(
            f'{{% extends "portal/{name}" %}}{{% block footer %}}<p>My {name} {shown}</p>{{% endblock %}}'
        )
    run("build")
    for name, (url, _) in PAGES.items():
        assert f"My {name}" in page_text(tmp_path / "mine" / "_site", url)
