"""The table of countries' distances, as CSV or for Stata."""

from datetime import datetime
from pathlib import Path

import pandas as pd

from asjp_portal.formats.csv_tables import write_frame
from asjp_portal.runtime.files import replacing

ENDINGS = (".csv", ".csv.gz", ".dta")
_DESCRIPTIONS = {
    "main": "LDND between the most spoken languages",
    "official": "LDND of the closest pair of official languages",
    "weighted": "Mean LDND, weighted by the shares of languages",
    "coverage_1": "Part of the first one's shares that has a list",
    "coverage_2": "Part of the second one's shares that has a list",
}
# The format needs a date, and today's would make each run's file differ.
_NO_DATE = datetime(2000, 1, 1)


def write_countries(path: Path, table: pd.DataFrame) -> None:
    if path.suffix.lower() != ".dta":
        write_frame(path, table)
        return
    label = f"Language shares: {table.attrs['shares']}"
    # As labelled numbers, the names take a tenth of the room.
    stored = table.round(4).astype({"name_1": "category", "name_2": "category"})
    with replacing(path) as file:
        stored.to_stata(
            file,
            write_index=False,
            version=118,
            time_stamp=_NO_DATE,
            data_label=label,
            variable_labels=dict(_DESCRIPTIONS.items()),
        )
