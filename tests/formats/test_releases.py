import hashlib
import time
from email.utils import formatdate

import pytest
from support import QuietHandler, run, serving

from asjp_portal.formats import releases
from asjp_portal.runtime.errors import UserError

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


@pytest.mark.parametrize("trouble", ["throttled", "cut off"])
def test_a_passing_failure_is_retried(published, tmp_path, monkeypatch, trouble):
    requests = []

    class Unreliable(QuietHandler):
        def do_GET(self):
            requests.append(self.path)
            if len(requests) > 2:
                return super().do_GET()
            self.send_response(429 if trouble == "throttled" else 200)
            self.send_header("Content-Length", len(CONTENT))
            self.end_headers()
            return self.wfile.write(CONTENT[:3])

    with serving(tmp_path / "server", Unreliable) as address:
        monkeypatch.setattr(releases, "HOST", address.rstrip("/"))
        assert releases.fetch("asjp").read_bytes() == CONTENT
    assert len(requests) == 3


@pytest.fixture
def refusing(published, tmp_path, monkeypatch):
    """Asks a server that always refuses. Returns the message, each request's User-Agent, and the waits."""

    def ask(status, retry_after=None):
        agents, waits = [], []

        class Refusing(QuietHandler):
            def do_GET(self):
                agents.append(self.headers["User-Agent"])
                self.send_response(status)
                if retry_after:
                    self.send_header("Retry-After", retry_after)
                self.end_headers()

        monkeypatch.setattr("time.sleep", waits.append)
        with serving(tmp_path / "server", Refusing) as address:
            monkeypatch.setattr(releases, "HOST", address.rstrip("/"))
            return run("distances", "asjp", "--out", tmp_path / "d.csv", ok=False), agents, waits

    return ask


def test_a_missing_file_is_asked_for_once_and_in_our_name(refusing):
    message, agents, waits = refusing(404)
    assert "404 Not Found" in message
    assert agents == ["asjp-portal/" + run("--version").split()[-1]]
    assert waits == []


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(("asked", "waited"), [("47", 47), ("86400", 120)])
def test_retry_after_is_honoured_up_to_two_minutes(refusing, status, asked, waited):
    assert refusing(status, asked)[2] == [waited] * 5


def test_retry_after_may_be_a_date(refusing, monkeypatch):
    now = int(time.time())
    monkeypatch.setattr("time.time", lambda: now)
    assert refusing(429, formatdate(now + 90, usegmt=True))[2] == [90] * 5


def test_without_retry_after_the_waits_outlast_a_limit_by_the_minute(refusing):
    message, _, waits = refusing(429)
    assert "429 Too Many Requests" in message
    assert max(waits) > 60
    assert sum(waits) < 180


def test_a_corrupt_cache_is_replaced(published):
    releases.fetch("asjp").write_bytes(b"cut")
    assert releases.fetch("asjp").read_bytes() == CONTENT


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_bytes(b"wrong")])
def test_failure_gives_the_url_and_the_way_round(published, tmp_path, spoil):
    spoil(published)
    with pytest.raises(UserError, match=r"(?s)/records/1/files/lexibank/asjp-v0.zip.*pass its path"):
        releases.fetch("asjp")
    assert not list((tmp_path / "cache").iterdir())
