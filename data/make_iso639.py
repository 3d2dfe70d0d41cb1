"""Writes iso639.csv. To renew it: pip install --upgrade iso639-lang, then run this file."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from iso639 import Lang, iter_langs
from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue


def retired() -> Iterator[DeprecatedLanguageValue]:
    """The library tells of these only when it is asked for one."""
    for length in 2, 3:
        for letters in product(ascii_lowercase, repeat=length):
            with suppress(InvalidLanguageValue):
                try:
                    Lang("".join(letters))
                except DeprecatedLanguageValue as old:
                    yield old


def main() -> None:
    rows = {}
    for each in iter_langs():
        if code := each.pt3 or each.pt2b:
            others = [other for other in (each.pt1, each.pt2b) if other not in ("", code)]
            rows[code] = each.name, others, [member.pt3 for member in each.individuals()]
    by_name = {name: code for code, (name, _, _) in rows.items()}
    for old in retired():
        # Two letters were retired in favour of another code for the same language, as iw for he.
        if len(old.id) == 2 and (code := Lang(old.change_to).pt3 if old.change_to else by_name.get(old.name)):
            rows[code][1].append(old.id)
            continue
        rows[old.id] = old.name, [], []
        # ASJP still uses some retired codes, such as ajp within Arabic.
        for _, _, members in rows.values():
            if old.change_to in members and old.id not in members:
                members.append(old.id)
    with Path(__file__).with_name("iso639.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["code", "name", "other_codes", "members"])
        for code, (name, others, members) in sorted(rows.items()):
            writer.writerow([code, name, " ".join(others), " ".join(sorted(members))])


if __name__ == "__main__":
    main()
