import unicodedata
from contextlib import suppress

import asjp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asjp_portal.sounds import asjpcode, ipa


@pytest.mark.parametrize(
    ("word", "code"),
    [
        *[("t͡ʃa", "Ca"), ("tʃa", "Ca"), ("ʧa", "Ca"), ("d͜za", "ca"), ("t̪s̪a", "ca"), ("ʈʂa", "Ca")],
        *[("t s a", "tsa"), ("at.sa", "atsa"), ("ts a", "ca"), ("k͡pa", "kp~a"), ("a͡i", "ai")],
        *[("kʰa", "kh~a"), ("kʷa", "kw~a"), ("kʷʰa", "kwh$a"), ("t͡ʃʰa", "Ch~a"), ("ʰta", "ht~a")],
        *[("aⁿda", "and~a"), ("ᵑɡʷa", "Ngw$a"), ("dⁿa", "dn~a"), ("n̪a", "4a"), ("t̪a", "ta")],
        *[
            ("kʼa", 'k"a'),
            ("kʷʼa", 'k"w~a'),
            ("tsʼa", 'c"a'),
            ("bɔ̃", "bo*"),
            ("ǂʰa", "!h~a"),
            ("ᵑǃa", "N!~a"),
        ],
        *[("ma˥˩", "ma"), ("ma³⁵", "ma"), ("ma55", "ma"), ("mǎ", "ma"), ("ˈmaːn", "man"), ("ma:n", "man")],
        *[("ça", "Sa"), ("ca", "Ta"), ("ga", "ga"), ("ja", "ya"), ("ty", "ti")],
    ],
)
def test_examples_in_both_normal_forms(word, code):
    for form in "NFC", "NFD":
        converted = ipa.convert(unicodedata.normalize(form, word))
        assert (converted.asjpcode, converted.unknown) == (code, [])


def test_unknown_symbols_are_returned():
    assert ipa.convert("Kʰa?") == ("ha~", ["ʰa"], ["K", "?"])
    assert ipa.convert("ʰ").unknown == ["ʰ"]


def test_table_agrees_with_the_asjp_package():
    sounds = [symbol for symbol, role in ipa.ROLES.items() if role in ("consonant", "vowel")]
    theirs = {}
    for sound in sounds:
        with suppress(ValueError):  # not in their table
            theirs[sound] = asjp.ipa2asjp(
                "\u0361".join(sound) if sound.isalpha() else unicodedata.normalize("NFC", sound)
            )
    differing = {
        sound for sound, code in theirs.items() if ipa.convert(sound).asjpcode.rstrip("~") != code.rstrip("~")
    }
    assert len(theirs) > 110
    # They take the retroflex affricates for a stop and a fricative.
    assert differing == {"tʂ", "ʈʂ", "dʐ", "ɖʐ"}


@given(st.lists(st.sampled_from([*ipa.ROLES, " "]), max_size=12).map("".join))
def test_any_ipa_gives_valid_asjpcode_segment_for_segment(word):
    converted = ipa.convert(word)
    segments, ignored = asjpcode.parse(converted.asjpcode)
    assert (len(segments), ignored) == (len(converted.segments), [])
    assert ipa.convert(unicodedata.normalize("NFC", word)) == converted
