import hashlib

import pytest
from support import serving

from builder.errors import UserError
from builder.wordlists import releases

CONTENT = b"the release"


@pytest.fixture
def published(tmp_path, monkeypatch):
    file = tmp_path / "server" / "records" / "1" / "files" / "lexibank" / "asjp-v0.zip"
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    release = releases.Release(1, "lexibank/asjp-v0.zip", "md5:" + hashlib.md5(CONTENT).hexdigest())
    monkeypatch.setitem(releases.RELEASES, "asjp", release)
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("time.sleep", lambda _: None)
    with serving(tmp_path / "server") as address:
        monkeypatch.setattr(releases, "HOST", address.rstrip("/"))
        yield file


def test_downloads_once(published):
    assert releases.fetch("asjp").read_bytes() == CONTENT
    published.unlink()
    assert releases.fetch("asjp").read_bytes() == CONTENT


def test_a_corrupt_cache_is_replaced(published):
    releases.fetch("asjp").write_bytes(b"cut")
    assert releases.fetch("asjp").read_bytes() == CONTENT


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_bytes(b"wrong")])
def test_failure_gives_the_url_and_the_way_round(published, tmp_path, spoil):
    spoil(published)
    with pytest.raises(UserError, match=r"(?s)/records/1/files/lexibank/asjp-v0.zip.*pass its path"):
        releases.fetch("asjp")
    assert not list((tmp_path / "cache").iterdir())
