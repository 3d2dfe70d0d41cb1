import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from support import load, read_csv, run, select

from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import asjpcode

HEADER = "     2     2  1700     1\n(I4,20X,10A1)\n   1    I\n  51    breast\n\np\n\n\n"
LISTS = """\
NA{IE.GERMANIC|Indo-European,Germanic@Indo-European,WestGermanic}
 1   52.00   -1.50     1200000   eng   nan
1 I\tnan, %ego, ik // a comment, with a comma
51 breasts\tbr Est  another comment
OLD{IE.ROMANCE|Indo-European,Bird’sHead}
 1                       -1650         al0
1 I\tego //
51 breast\tmama //
"""


def read(tmp_path, text, encoding="utf-8", newline="\n"):
    (tmp_path / "lists.txt").write_text(text, encoding, newline=newline)
    return load(str(tmp_path / "lists.txt"))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")]
)
def test_lists_words_and_header(tmp_path, encoding, newline):
    wordlists = read(tmp_path, HEADER + LISTS, encoding, newline)
    first, old = wordlists.lists
    assert (first.id, first.iso, first.wals_code, first.speakers) == ("NA", "nan", "eng", 1_200_000)
    assert (first.place, first.glottolog) == ((52, -1.5), ("Indo-European", "WestGermanic"))
    assert (old.place, old.iso, old.extinction_year, old.ethnologue[1]) == (None, "", 1650, "Bird’sHead")
    selection = select(wordlists, {})
    assert selection.words["form"].tolist() == ["nan", "br Est", "ego", "mama"]
    assert selection.items == (1, 51)
    assert selection.left_out == {"extinct by 1700": 1}


def test_flags_override_the_header(tmp_path):
    selection = select(
        read(tmp_path, HEADER + LISTS), {"loans": "keep", "synonyms": 3, "extinction_cutoff": 0}
    )
    assert selection.words["form"].tolist()[:3] == ["nan", "ego", "ik"]
    assert selection.used.tolist() == [0, 1]


def test_stray_symbols_are_reported_and_ignored(tmp_path):
    wordlists = read(tmp_path, HEADER + LISTS.replace("mama", "~Ema/, ?"))
    assert [(notice.list_id, notice.item) for notice in wordlists.notices] == [("OLD", "breast")] * 2
    assert "line 16" in wordlists.notices[0].place
    assert asjpcode.segments(wordlists.words["form"].iloc[-1]) == ["E", "m", "a"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("52.00", "95.00", "line 10 .*latitude '95.00'"),
        ("OLD{", "NA{", "line 13: the ID NA is already used at .*line 9"),
        ("51 breast\t", "510 breast\t", "line 16: expected an item's number"),
        ("mama", "ma" * 33, "line 16: OLD, breast: a word of 66 segments"),
        ("     2     2", "     2   two", "line 1: .*'two'"),
    ],
)
def test_bad_input_names_line_and_cause(tmp_path, old, new, message):
    with pytest.raises(UserError, match=f"lists.txt, {message}"):
        read(tmp_path, (HEADER + LISTS).replace(old, new))


@given(st.text('tak*"~$ /é', max_size=12))
def test_segments_equal_the_reference(word):
    assert asjpcode.segments(word) == reference.segments(word)
    assert not asjpcode.is_plainly_valid(word) or not asjpcode.parse(word)[1]


@pytest.mark.parametrize("name", ["v12-sample", "v20-sample", "v20-one-synonym"])
def test_equals_the_official_program(shared, tmp_path, name):
    run("distances", shared / "expected" / f"{name}.txt", "--out", tmp_path / "ours.csv")
    ours, official = (
        read_csv(path, index_col="id")
        for path in (tmp_path / "ours.csv", shared / "expected" / f"{name}.ldnd.csv")
    )
    assert list(ours.index) == list(ours.columns) == list(official.index)
    assert np.abs(np.rint(ours.to_numpy() * 1e4) - np.rint(official.to_numpy() * 1e4)).max() <= 1
