"""A simulated dialect survey, whose cognates and sound changes are known."""

import random

import pandas as pd

from asjp_portal.wordlists.items import GLOSSES

CONSONANTS = ["p", "t", "k", "m", "n", "ŋ", "s", "ʃ", "l", "w", "b", "d"]
VOWELS = ["a", "e", "i", "o", "u", "ə"]
TONES = ["⁵⁵", "²¹⁴", "³¹"]
VILLAGES = ["Anlo", "Bera", "Cusi", "Dola", "Emun", "Fari"]


def _word(draw):
    return [draw.choice(sounds) for _ in range(2) for sounds in (CONSONANTS, VOWELS, TONES)]


def survey(seed=0, change=("p", "f")):
    """A row a word. Each village has replaced some words and garbled some sounds; Bera has `change` too."""
    draw, rows = random.Random(seed), []
    for gloss in GLOSSES.values():
        roots = [_word(draw) for _ in range(3)]
        for number, village in enumerate(VILLAGES):
            for root in sorted({0 if draw.random() < 0.75 else draw.randrange(3) for _ in range(2)}):
                word = roots[root].copy()
                if draw.random() < 0.15:
                    place = draw.randrange(len(word))
                    word[place] = _word(draw)[place]
                if village == "Bera":
                    word = [change[1] if sound == change[0] else sound for sound in word]
                place = 25 + number % 3 / 5, 107 + number / 7
                if draw.random() < 0.95:
                    rows.append(
                        [village, "Hill" if number < 3 else "Vale", *place, gloss, "".join(word), root + 1]
                    )
    return pd.DataFrame(
        rows, columns=["language", "group", "latitude", "longitude", "concept", "ipa", "cogid"]
    )
