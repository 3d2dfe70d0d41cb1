"""plotly figures as plain data. The browser adds the theme, turning each trace's `meta` into a colour."""

import html
import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

Trace = dict[str, Any]
Figure = dict[str, Any]

# Numbers of the stylesheet's colours.
BLUE, AMBER, RED, GREY = 0, 1, 2, 8


def figure(traces: Iterable[Trace], x: str, y: str, **layout: Any) -> Figure:
    for axis, title in ("xaxis", x), ("yaxis", y):
        layout[axis] = {"title": {"text": title}, **layout.get(axis, {})}
    return {"data": [trace for trace in traces if trace["x"]], "layout": layout}


def points(
    table: pd.DataFrame, x: str, y: str, name: str, colour: int, *, label: str = "", **options: Any
) -> Trace:
    """With error bars where the table has columns `y_low` and `y_high`; likewise for `x`."""
    trace = {"type": "scatter", "mode": "markers", "name": name, "meta": colour}
    trace |= {"x": _values(table[x]), "y": _values(table[y])}
    for axis, column in ("error_x", x), ("error_y", y):
        if f"{column}_low" in table:
            above, below = table[f"{column}_high"] - table[column], table[column] - table[f"{column}_low"]
            trace[axis] = {"symmetric": False, "array": _values(above), "arrayminus": _values(below)}
    if label:
        trace |= {"hovertext": _values(table[label]), "hoverinfo": "text+x+y"}
    return trace | options


def line(table: pd.DataFrame, x: str, y: str, name: str, colour: int, **options: Any) -> Trace:
    return points(table, x, y, name, colour, mode="lines+markers", **options)


def _values(column: "pd.Series[Any]") -> list[str | float | None]:
    """plotly reads text as HTML, and JSON has no NaN."""
    return [
        html.escape(value, quote=False) if isinstance(value, str) else _number(value)
        for value in column.tolist()
    ]


def _number(value: Any) -> float | None:
    return round(value, 4) if pd.notna(value) and math.isfinite(value) else None
