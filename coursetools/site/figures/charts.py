"""A chart as plain data, with all that the browser needs to draw it: limits, ticks and legend."""

import json
import re
import unicodedata
from dataclasses import fields
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from coursekit.common.language import language
from coursekit.drawing import Axis, Cells, Chart, Mark, Note, Panel
from coursekit.drawing.canvas import set_up_axes
from coursekit.drawing.style import LOOKS, typeset

DIGITS = 5
COORDINATES = ("x", "y", "low", "high", "width")
PANEL_INCHES = (3.6, 2.6)  # Matplotlib picks as many ticks as this size has room for

_AXES: dict[str, dict[str, Any]] = {}


class Verbatim(str):
    """A value that is already written as JSON, and is stored as it is."""


def chart_data(chart: Chart) -> dict[str, Any]:
    marks = [mark for panel in chart.panels for mark in panel.marks]
    legend = {entry["label"]: entry for mark in marks for entry in _legend_entries(mark)}
    return {
        "title": label_html(chart.title),
        "alt": chart.description,
        "legend": Verbatim(json.dumps([*legend.values()])),
        "panels": [
            {
                "title": label_html(panel.title),
                "note": label_html(panel.off_frame),
                "marks": [_look(mark) | _places(mark) for mark in panel.marks],
                **_axes(panel),
            }
            for panel in chart.panels
        ],
    }


@lru_cache(maxsize=1024)
def label_html(label: str) -> str:
    """With real subscripts, which few fonts have as letters. Its text is still the label."""

    def lowered(word: re.Match[str]) -> str:
        letters = word[0][1:]
        is_subscript = unicodedata.normalize("NFKC", typeset(word[0])) == letters
        return f"<sub><span hidden>_</span>{letters}</sub>" if is_subscript else word[0]

    held = re.sub(
        r"\S+ [=≤≥] \S+|\S+ [:;?!»]", r'<span class="punctuated">\g<0></span>', escape(label)
    )
    return re.sub(r"_[a-zA-Z]+", lowered, held)


def _look(mark: Mark) -> dict[str, Any]:
    others = {field.name for field in fields(mark)} - {*COORDINATES, "grid", "label", "labels"}
    look = {name: np.asarray(getattr(mark, name)).tolist() for name in sorted(others)}
    if isinstance(mark, Note):
        look["text"] = typeset(mark.text)
    if "role" in look:
        look["marker"] = LOOKS[look["role"]].marker
    return {"kind": type(mark).__name__, **look}


def _places(mark: Mark) -> dict[str, Any]:
    if isinstance(mark, Cells):
        rows = [_numbers(row) for row in np.asarray(mark.grid, dtype=int)]
        return {"x": _numbers(mark.x), "y": _numbers(mark.y), "grid": rows}
    names = [name for name in COORDINATES if hasattr(mark, name)]
    arrays = np.broadcast_arrays(*(np.ravel(getattr(mark, name)) for name in names))
    return dict(zip(names, map(_numbers, arrays), strict=True))


def _legend_entries(mark: Mark) -> list[dict[str, Any]]:
    if isinstance(mark, Cells):
        kind = "Band" if mark.faint else "Bars"
        named = zip(mark.labels, mark.roles, strict=False)
        return [
            {"kind": kind, "role": role, "label": label_html(name)} for name, role in named if name
        ]
    if isinstance(mark, Note) or not mark.label:
        return []
    return [_look(mark) | {"label": label_html(mark.label), "beyond": 0}]


def _numbers(values: Any) -> Verbatim:
    return _written(np.asarray(values, dtype=float).tobytes())


@lru_cache(maxsize=4096)
def _written(packed: bytes) -> Verbatim:
    written = ",".join(f"{value:.{DIGITS}g}" for value in np.frombuffer(packed).tolist())
    return Verbatim(f"[{re.sub('-?inf|nan', 'null', written)}]")


def _axes(panel: Panel) -> dict[str, Any]:
    """Matplotlib chooses the limits and the ticks, as it does in the notebook."""
    key = repr((panel.x, panel.y, language()))
    if key not in _AXES or None in (panel.x.limits, panel.y.limits):
        axes = Figure(PANEL_INCHES).add_axes((0, 0, 1, 1))
        set_up_axes(axes, panel)
        _AXES[key] = {"x": _axis(panel.x, axes.xaxis), "y": _axis(panel.y, axes.yaxis)}
    return _AXES[key]


def _axis(axis: Axis, drawn: Any) -> Verbatim:
    limits, places = drawn.get_view_interval().tolist(), drawn.get_majorticklocs().tolist()
    ticks = zip(places, drawn.get_major_formatter().format_ticks(places), strict=True)
    low, high = sorted(limits)
    low, high = low - 1e-9 * abs(low), high + 1e-9 * abs(high)
    data = {
        "label": label_html(axis.label),
        "limits": limits,
        "log": bool(axis.log),
        "named": axis.ticks is not None and any(isinstance(tick, tuple) for tick in axis.ticks),
        "ticks": [[place, name] for place, name in ticks if low <= place <= high],
    }
    return Verbatim(json.dumps(data))
