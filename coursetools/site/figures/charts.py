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

# What must stay on one line: "n = 5", or a word and the French punctuation after it.
_UNBREAKABLE = re.compile(r"\S+ [=≤≥] \S+|\S+ [:;?!»]")
_NOT_STYLE = {*COORDINATES, "grid", "label", "labels"}  # among the fields of a mark
_AXES: dict[str, dict[str, Any]] = {}


class RawJson(str):
    """A value that is already written as JSON, and is stored as it is."""


def chart_data(chart: Chart) -> dict[str, Any]:
    """The chart as `assets/chart.js` reads it."""
    marks = [mark for panel in chart.panels for mark in panel.marks]
    legend = {entry["label"]: entry for mark in marks for entry in _legend_entries(mark)}
    return {
        "title": label_html(chart.title),
        "alt": chart.description,
        "legend": RawJson(json.dumps([*legend.values()])),
        "panels": [
            {
                "title": label_html(panel.title),
                "note": label_html(panel.off_frame),
                "marks": [_look(mark) | _coordinates(mark) for mark in panel.marks],
                **_axes(panel),
            }
            for panel in chart.panels
        ],
    }


@lru_cache(maxsize=1024)
def label_html(label: str) -> str:
    """The label as HTML, with <sub> for subscripts, since few fonts have them as letters."""

    def subscript(word: re.Match[str]) -> str:
        letters = word[0][1:]
        is_subscript = unicodedata.normalize("NFKC", typeset(word[0])) == letters
        # The hidden underscore keeps the element's text equal to the label.
        return f"<sub><span hidden>_</span>{letters}</sub>" if is_subscript else word[0]

    html = _UNBREAKABLE.sub(r'<span class="punctuated">\g<0></span>', escape(label))
    return re.sub(r"_[a-zA-Z]+", subscript, html)


def _look(mark: Mark) -> dict[str, Any]:
    """The mark's kind, and its fields other than coordinates and labels."""
    names = {field.name for field in fields(mark)} - _NOT_STYLE
    look = {name: np.asarray(getattr(mark, name)).tolist() for name in sorted(names)}
    if isinstance(mark, Note):
        look["text"] = typeset(mark.text)
    if "role" in look:
        look["marker"] = LOOKS[look["role"]].marker
    return {"kind": type(mark).__name__, **look}


def _coordinates(mark: Mark) -> dict[str, Any]:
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


def _numbers(values: Any) -> RawJson:
    """A JSON list, to DIGITS digits, with null for what is not finite."""
    return _json_numbers(np.asarray(values, dtype=float).tobytes())


@lru_cache(maxsize=4096)
def _json_numbers(packed: bytes) -> RawJson:
    numbers = ",".join(f"{value:.{DIGITS}g}" for value in np.frombuffer(packed).tolist())
    return RawJson(f"[{re.sub('-?inf|nan', 'null', numbers)}]")


def _axes(panel: Panel) -> dict[str, Any]:
    """The "x" and "y" axes, with the limits and ticks that Matplotlib picks in the notebook."""
    key = repr((panel.x, panel.y, language()))
    depends_on_marks = panel.x.limits is None or panel.y.limits is None
    if key not in _AXES or depends_on_marks:
        axes = Figure(PANEL_INCHES).add_axes((0, 0, 1, 1))
        set_up_axes(axes, panel)
        _AXES[key] = {"x": _axis(panel.x, axes.xaxis), "y": _axis(panel.y, axes.yaxis)}
    return _AXES[key]


def _axis(axis: Axis, drawn: Any) -> RawJson:
    limits = drawn.get_view_interval().tolist()
    positions = drawn.get_majorticklocs().tolist()
    ticks = zip(positions, drawn.get_major_formatter().format_ticks(positions), strict=True)
    low, high = sorted(limits)
    low, high = low - 1e-9 * abs(low), high + 1e-9 * abs(high)  # keeps a tick on a limit
    data = {
        "label": label_html(axis.label),
        "limits": limits,
        "log": bool(axis.log),
        "named": axis.ticks is not None and any(isinstance(tick, tuple) for tick in axis.ticks),
        "ticks": [[position, name] for position, name in ticks if low <= position <= high],
    }
    return RawJson(json.dumps(data))
