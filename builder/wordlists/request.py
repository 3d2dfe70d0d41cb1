"""From DATA and the options that every command takes to a selection."""

from dataclasses import dataclass, replace

from builder.wordlists import choice, load
from builder.wordlists.item_choice import SWADESH_SETS
from builder.wordlists.model import Wordlists
from builder.wordlists.reading import Reading
from builder.wordlists.selection import Selection, select
from builder.wordlists.settings import Overrides


@dataclass(frozen=True)
class Request:
    """The options, sorted by the step that they are for."""

    reading: Reading
    choice: Overrides
    settings: Overrides

    @classmethod
    def of(cls, options: Overrides, **reading: object) -> "Request":
        settings = dict(options)
        chosen = {name: settings.pop(name) for name in choice.OPTIONS if name in settings}
        usual = Reading(
            all_items=settings.get("items", "40") not in SWADESH_SETS,
            written_in=settings.pop("written_in", None),
        )
        return cls(replace(usual, **reading), chosen, settings)  # type: ignore[arg-type]

    def wordlists(self, data: load.Data) -> Wordlists:
        return choice.choose(load.read(data, self.reading), self.choice, self.settings)


def selection_for(data: load.Data, options: Overrides, *, with_background: bool = False) -> Selection:
    request = Request.of(options, with_background=with_background)
    return select(request.wordlists(data), request.settings)
