import pytest

from asjp_portal.formats import sources


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sources, "_QUICKLY_READ", 0)
    path = tmp_path / "words.csv"
    path.write_text("language,I,you,we\nA,miʃ,tu,nos\nB,meʃ,ti,nus\n", encoding="utf-8")
    return path


def forms(path):
    return sources.read(path, remember=True).words["form"].tolist()


def test_a_second_reading_comes_from_the_cache(table, monkeypatch):
    first = forms(table)
    monkeypatch.delattr(sources, "_read_path")
    assert forms(table) == first


def test_a_changed_file_is_read_again(table):
    assert "tu" in forms(table)
    table.write_bytes(table.read_bytes().replace(b"tu", b"du"))
    assert "du" in forms(table)
