"""How a source is to be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from builder.errors import UserError
from builder.wordlists.model import Notice


@dataclass(frozen=True)
class Reading:
    # Sources and speakers, which take time and change no distance.
    with_background: bool = False
    # Also the concepts that are not among Swadesh's 100.
    all_items: bool = False
    # "asjp" or "ipa", for files whose format does not say.
    written_in: str | None = None
    # Where errors are collected, so that one pass finds them all. Without it the first one stops the run.
    errors: list[Notice] | None = None

    def fail(self, message: str, topic: str = "Reading") -> None:
        if self.errors is None:
            raise UserError(message)
        self.errors.append(Notice("", "", "", message, topic, is_error=True))

    @contextmanager
    def going_on(self, topic: str = "Reading") -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.fail(str(error), topic)


STRICT = Reading()
