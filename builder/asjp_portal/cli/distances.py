"""The command `distances`."""

from pathlib import Path
from typing import Any

import click

from asjp_portal.cli.languages import LANGUAGES, Languages
from asjp_portal.cli.options import DATA, FILE, FORCE, MEASURE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings

_CSV = (".csv", ".csv.gz")


@click.command()
@DATA
@click.option(
    "--out", type=FILE, required=True, help="A .csv, .phy, .nex or .meg file (add .gz to compress), or .npy."
)
@click.option(
    "--pairs", is_flag=True, help="Write a CSV with a row for each pair: LDN, LDND, shared items and km."
)
@LANGUAGES
@MEASURE
@FORCE
@with_settings(typology=True)
def distances(
    data: Sources,
    out: Path,
    pairs: bool,
    languages: tuple[str, ...],
    measure: str | None,
    force: bool,
    settings: Settings,
) -> None:
    """Write the distances between all lists, or between your --languages."""
    wanted, measure = Languages(languages), (measure or "ldnd").lower()
    output = Output(out, [*data, *settings.paths, *wanted.files], force)
    if wanted:
        output.claim(output.matches_file)
    if not pairs:
        _write_matrix(data, settings, wanted, measure, output)
    elif measure in ("ldnd", "ldn"):
        _write_pairs(data, settings, wanted, output)
    else:
        raise UserError(f"--pairs writes LDN and LDND, so it cannot go with --measure {measure}.")


def _write_pairs(sources: Sources, settings: Settings, wanted: Languages, output: Output) -> None:
    from asjp_portal.api import Data
    from asjp_portal.distances.ldnd import distance_matrices
    from asjp_portal.formats.pairs import write_matched_pairs, write_pairs

    output.ending(_CSV)
    output.claim(output.path)
    data = Data.read(sources, settings)
    selection = data.selection
    if wanted:
        matches = wanted.matched(data.codes)
        write_matched_pairs(output.path, matches)
        output.write_matches(matches)
    else:
        # Straight from the matrices, since the world's pairs would not fit in a table.
        ldn, ldnd = distance_matrices(selection, selection.used, ["ldn", "ldnd"])
        with progress.step(f"Writing {output.path.name}"):
            write_pairs(output.path, selection, selection.used, ldn, ldnd)
    output.record(selection)
    output.summarise(selection)


def _write_matrix(
    sources: Sources, settings: Settings, wanted: Languages, measure: str, output: Output
) -> None:
    import numpy as np

    from asjp_portal.api import Data
    from asjp_portal.formats import matrices
    from asjp_portal.formats.labels import Labels

    out = output.path
    formats = {
        end + packed: each for each in matrices.FORMATS for end in each.endings for packed in ("", ".gz")
    }
    ending = output.ending((*_CSV, ".npy", *formats))
    output.claim(*([out, matrices.ids_file_of(out)] if ending == ".npy" else [out]))
    data = Data.read(sources, settings)
    matches = wanted.matched(data.codes) if wanted else None
    if matches and ending in formats:
        matches.requiring_all(f"{formats[ending].name} holds no blank row. Write CSV, or leave out:\n")
    matrix = data.matrix(matches, measure=measure)
    values, rows, ids = matrix.to_numpy(), np.arange(len(matrix)), matrix.index.tolist()
    facts: dict[str, Any] = {str(name): fact for name, fact in matrix.attrs.items()}
    with progress.step(f"Writing {out.name}"):
        if ending == ".npy":
            facts["checksums"] = {out: matrices.write_npy(out, values, ids)}
        elif ending in _CSV:
            matrices.write_square_csv(out, values, rows, ids)
        else:
            chosen = formats[ending]
            chosen.require_no_blank(values, ids, by_features="typology" in facts)
            title = f"{measure.upper()} of {data.selection.wordlists.provenance.title}"
            labels = Labels(matches or data.selection)
            written = rows if matches else data.selection.used
            chosen.write(out, values, rows, labels.of(written, mega=chosen.is_mega), title)
            if changed := labels.changed(mega=chosen.is_mega):
                facts["labels"] = changed
                progress.say(f"Changed {len(changed):,} IDs for {chosen.name}: see {output.manifest}")
    if matches:
        output.write_matches(matches)
    output.record(data.selection, **facts)
    output.summarise(data.selection)
