"""LDN and LDND written straight from their definitions, with no thought of speed."""

from math import nan
from statistics import fmean

SYMBOLS = "pbfvmw8tdszcnrlSZCjT5ykgxNqXh7L4G!ieE3auo"
SPANS = {"*": 1, '"': 1, "~": 2, "$": 3}


def segments(word):
    found = []
    for character in word:
        if character in SYMBOLS:
            found.append(character)
        elif character in SPANS and len(found) >= SPANS[character]:
            found = [*found[: -SPANS[character]], "".join(found[-SPANS[character] :]) + character]
    return found


def levenshtein(a, b):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def kept_words(cells, synonyms, loans):
    kept = {}
    for item, cell in cells.items():
        first = [word.strip() for word in cell.split(",")][:synonyms]
        if words := [segments(word) for word in first if loans == "keep" or not word.startswith("%")]:
            kept[item] = words
    return kept


def item_distance(first, second):
    return fmean(levenshtein(a, b) / max(len(a), len(b)) for a in first for b in second)


def distances(first, second, synonyms=2, loans="drop"):
    """LDND, LDN and the number of shared items, for two {item: "word, word"}."""
    a, b = kept_words(first, synonyms, loans), kept_words(second, synonyms, loans)
    same = [item_distance(a[item], b[item]) for item in a if item in b]
    different = [item_distance(a[i], b[j]) for i in a for j in b if i != j]
    ldn = fmean(same) if same else nan
    return ldn / fmean(different) if any(different) else nan, ldn, len(same)
