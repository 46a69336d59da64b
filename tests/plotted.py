"""What each chart of a lesson plots, in a few numbers, kept in `lessons/plotted/`.

nbval ignores pictures. After changing a figure on purpose, look at it, then run
`python tests/plotted.py 03` and read the diff.
"""

import json
import sys
from dataclasses import fields
from pathlib import Path

import numpy as np

from coursekit.common.outline import lesson_sources
from coursekit.drawing import Chart, Explorer
from coursetools.course.build import rehearse

RECORDS = Path(__file__).parent / "lessons" / "plotted"
COORDINATES = ("x", "y", "low", "high", "grid")


def charts_of(rehearsal):
    """Each chart, and each explorer where it starts and with each control at both ends."""
    figures = [shown for shown in rehearsal.shown.values() if isinstance(shown, Chart | Explorer)]
    for number, figure in enumerate(figures, 1):
        if isinstance(figure, Chart):
            yield f"figure {number}", figure
            continue
        yield f"figure {number}", figure.chart()
        for name, control in figure.controls.items():
            values = list(control.options.values())
            for end, value in (("first", values[0]), ("last", values[-1])):
                yield f"figure {number}, {end} {name}", figure.chart(**{name: value})


def summary(values):
    """Its size, and three means that change when a value does, or when the order does."""
    values = np.ravel(np.asarray(values, dtype=float))
    values = values[np.isfinite(values)]
    if not values.size:
        return [0]
    size = np.abs(values)
    rising = np.arange(1, values.size + 1)
    return [values.size, size.mean(), np.average(size, weights=rising), np.mean(values + size)]


def plotted(rehearsal):
    record = {}
    for place, chart in charts_of(rehearsal):
        marks = [mark for panel in chart.panels for mark in panel.marks]
        for number, mark in enumerate(marks, 1):
            name = f"{place}: {number} {type(mark).__name__} {getattr(mark, 'role', '')}".strip()
            parts = [field.name for field in fields(mark) if field.name in COORDINATES]
            record[name] = [value for part in parts for value in summary(getattr(mark, part))]
    return record


def recorded(name):
    return json.loads((RECORDS / f"{name}.json").read_bytes())


def write_record(name):
    record = plotted(rehearse(lesson_sources()[name], "en", claims=False))
    lines = [
        f'"{mark}": [{", ".join(f"{value:.6g}" for value in values)}]'
        for mark, values in record.items()
    ]
    content = "{\n" + ",\n".join(lines) + "\n}\n"
    (RECORDS / f"{name}.json").write_text(content, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for lesson in lesson_sources():
        if lesson.startswith(tuple(sys.argv[1:])):
            write_record(lesson)
