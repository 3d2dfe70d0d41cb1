"""The command `classify`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from asjp_portal.cli.options import FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings

if TYPE_CHECKING:
    from asjp_portal.findings.affiliation import Choice, Verdict
    from asjp_portal.findings.affiliation_tables import Affiliations

# Up to so many lists, the summary gives each one's verdict.
_LISTED = 20
_NONE = "none of these families"


@click.command()
@click.argument("own", nargs=-1, required=True)
@click.option("--among", multiple=True, required=True, metavar="DATA", help="Classified lists, such as asjp.")
@click.option("--out", type=FILE, required=True, help="A .csv file. The evidence goes to NAME.evidence.csv.")
@click.option("--with-coordinates", is_flag=True, help="Weigh where a language is spoken, beside its words.")
@FORCE
@with_settings()
def classify(
    own: Sources, among: Sources, out: Path, with_coordinates: bool, force: bool, settings: Settings
) -> None:
    """Write the likeliest families and subgroup of each of your lists, with probabilities.

    OWN is a file of your own lists, or the ID, name or code of a list in DATA, which is then classified
    without its own language. What the probabilities leave over is "none of these families".
    """
    output = Output(out, [*own, *among, *settings.paths], force)
    ending = output.ending((".csv", ".csv.gz"))
    evidence = out.with_name(f"{out.name[: -len(ending)]}.evidence{ending}")
    output.claim(out, evidence)
    from asjp_portal.api import Data
    from asjp_portal.formats.csv_tables import write_frame
    from asjp_portal.formats.sources import read_own_beside
    from asjp_portal.wordlists.summary import some

    data = Data(read_own_beside(own, among, settings))
    found = data.affiliations(with_coordinates=with_coordinates)
    judged_by = "words and coordinates" if with_coordinates else "words alone"
    write_frame(out, found.families)
    write_frame(evidence, found.evidence)
    if found.too_short:
        named = some([f"{list_id} ({items})" for list_id, items in found.too_short.items()])
        least = data.selection.settings.min_items
        progress.say(f"Not classified, with fewer than {least} items (see --min-items): {named}")
    output.record(
        data.selection,
        judged_by=judged_by,
        known_families=len(found.known.families),
        known_languages=len(found.known.lists),
        not_classified=list(found.too_short),
    )
    print(*_verdict_lines(found), sep="\n")
    output.summarise(data.selection)
    print(f"{'Evidence':<11} {evidence}\n{'Judged by':<11} {judged_by}")


def _verdict_lines(found: "Affiliations") -> list[str]:
    lists = found.known.selection.lists
    if len(found.verdicts) <= _LISTED:
        return [f"{lists[each.list].id}: {_in_words(each)}" for each in found.verdicts]
    counts = Counter(each.family.group.name for each in found.verdicts if each.family)
    lines = [f"{name}: likeliest for {count:,}" for name, count in counts.most_common(_LISTED)]
    if rest := len(counts) - len(lines):
        lines.append(f"... and {rest:,} more families")
    if alone := len(found.verdicts) - counts.total():
        lines.append(f"{_NONE.capitalize()}: likeliest for {alone:,}")
    return lines


def _in_words(verdict: "Verdict") -> str:
    def stated(choice: "Choice") -> str:
        return f"{choice.group.name} ({choice.probability:.2f})"

    if verdict.family:
        return " > ".join(map(stated, filter(None, (verdict.family, verdict.subgroup))))
    runner_up = f"; next is {stated(verdict.families[0])}" if verdict.families else ""
    return f"{_NONE} ({verdict.none:.2f}){runner_up}"
