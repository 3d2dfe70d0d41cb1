"""Mistakes that the user can mend, as opposed to our own bugs."""


class UserError(Exception):
    """Shown as one message, with no traceback. It names the place, the cause and the remedy."""


def describe(error: UserError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
