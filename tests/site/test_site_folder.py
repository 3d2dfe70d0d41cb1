import pytest

from asjp_portal.runtime.errors import UserError
from asjp_portal.site.folder import SiteFolder


def build(target, name="index.html", publish=True):
    folder = SiteFolder(target)
    try:
        folder.begin()
        (folder.staging / name).write_text(name)
        if publish:
            folder.publish()
    finally:
        folder.close()


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_foreign_folder_is_refused_untouched(tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis" / ".notes").write_text("mine")
    with pytest.raises(UserError, match="did not make"):
        build(tmp_path / "thesis")
    assert names(tmp_path) == ["thesis", "thesis/.notes"]


def test_a_rebuild_drops_our_old_files_and_keeps_the_users(tmp_path):
    site = tmp_path / "site"
    build(site, "old.html")
    (site / ".git" / "refs").mkdir(parents=True)
    (site / "CNAME").write_text("example.org")
    build(site, "new.html")
    build(site, "newer.html")
    assert names(site) == [".asjp-portal", ".git", ".git/refs", "CNAME", "newer.html"]
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_an_unfinished_build_leaves_the_previous_site(tmp_path):
    build(tmp_path / "site", "old.html")
    build(tmp_path / "site", "new.html", publish=False)
    assert names(tmp_path) == ["site", "site/.asjp-portal", "site/old.html"]


def test_a_kill_between_the_two_renames_is_mended(tmp_path):
    build(tmp_path / "site", "old.html")
    (tmp_path / ".site.building").mkdir()
    (tmp_path / "site").rename(tmp_path / ".site.building" / "previous")
    build(tmp_path / "site", "new.html", publish=False)
    assert names(tmp_path) == ["site", "site/.asjp-portal", "site/old.html"]


def test_two_builds_cannot_share_a_folder(tmp_path):
    first = SiteFolder(tmp_path / "site")
    first.begin()
    with pytest.raises(UserError, match="Another build"):
        build(tmp_path / "site")
    assert first.staging.is_dir()
    first.close()
