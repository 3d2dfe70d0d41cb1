"""Mistakes that the user can mend, as opposed to our own bugs."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """A problem with the data, a setting or the machine. The message names place, cause and remedy."""


@contextmanager
def as_user_errors() -> Iterator[None]:
    """What the system refuses is the user's to mend, too."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{error.filename}: {error.strerror}." if error.filename else str(error)) from error
    except MemoryError as error:
        raise UserError("Out of memory. Choose fewer lists or items.") from error
