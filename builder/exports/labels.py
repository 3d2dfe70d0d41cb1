"""IDs as labels that a format can hold."""

from collections.abc import Callable, Sequence


def distinct_labels(
    ids: Sequence[str],
    allowed: Callable[[str], str],
    *,
    identity: Callable[[str], str] = str,
    longest: int = 10_000,
) -> list[str]:
    """An ID that is valid as it is has first claim to its label. The others get a number where they clash."""
    labels = [allowed(each)[:longest] for each in ids]
    taken: set[str] = set()
    last_number: dict[str, int] = {}
    for index in sorted(range(len(ids)), key=lambda index: labels[index] != ids[index]):
        stem = labels[index]
        while identity(labels[index]) in taken:
            last_number[stem] = last_number.get(stem, 1) + 1
            suffix = f"_{last_number[stem]}"
            labels[index] = stem[: longest - len(suffix)] + suffix
        taken.add(identity(labels[index]))
    return labels
