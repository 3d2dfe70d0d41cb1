"""The command `train-pmi`."""

from collections.abc import Sequence
from pathlib import Path

from builder.commands.output import check_target, finish
from builder.distances.pmi_training import train
from builder.exports.pmi_weights import write_weights
from builder.wordlists.request import selection_for
from builder.wordlists.settings import Overrides


def write_pmi_weights(data: Sequence[str], options: Overrides, out: Path, started: float) -> None:
    check_target(out, data, options, (".csv",))
    selection = selection_for(data, options)
    facts = train(selection)._asdict()
    write_weights(out, facts.pop("weights"))
    finish(selection, out, started, None, **facts)
