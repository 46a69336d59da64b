"""Render a chart as a picture.

Axes, ticks and legend take most of the time, and a slider seldom changes them. A canvas draws
them once; each step then restores that background and draws only the marks and the titles.
"""

import io
import math
import re
import textwrap
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from PIL import Image

from coursekit.common.language import number
from coursekit.drawing import style
from coursekit.drawing.artists import legend_entries, off_frame_note, placed
from coursekit.drawing.marks import Axis, Bars
from coursekit.drawing.panel import ChartData, Panel
from coursekit.drawing.style import typeset

TITLE_HEIGHT = 0.115  # of the figure
LEGEND_CHARACTERS, HANDLE_CHARACTERS = 108, 8  # the widths of a row, and of an entry's symbol
SETTINGS = {
    "font.size": style.TEXT_SIZE,
    "text.parse_math": False,  # a "$" in a column's name stays text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": style.TEXT_SIZE,
    "axes.grid": True,
    "grid.color": "#ececec",
}


class Canvas:
    """Draws any chart that has the same `frame` as the one it was made for."""

    def __init__(self, chart: ChartData) -> None:
        with matplotlib.style.context(["default", SETTINGS]):
            self.figure = Figure((style.WIDTH, style.HEIGHT), style.DPI)
            self._agg = FigureCanvasAgg(self.figure)
            self.title = self.figure.text(0.015, 0.975, "", size=style.TITLE_SIZE, va="top")
            self.axes = self.figure.subplots(1, len(chart.panels), squeeze=False)[0]
            for axes, panel in zip(self.axes, chart.panels, strict=True):
                set_up_axes(axes, panel)
            top_of_legend = self._add_legend(chart)
            self.figure.tight_layout(pad=0.8, w_pad=2, rect=(0, top_of_legend, 1, 1 - TITLE_HEIGHT))
            for axes in self.axes:
                axes.title.set_text("")
            self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)

    def png(self, chart: ChartData) -> bytes:
        """The picture to save in a notebook."""
        return self._encoded(chart, "png", compress_level=7)

    def jpeg(self, chart: ChartData) -> bytes:
        """The picture behind a slider. Even the quickest PNG takes four times as long to write."""
        return self._encoded(chart, "jpeg", quality=95, subsampling=0)

    def _encoded(self, chart: ChartData, kind: str, **options: int) -> bytes:
        self._agg.restore_region(self._background)
        self.title.set_text(_wrapped(typeset(chart.title)))
        self.figure.draw_artist(self.title)
        for axes, panel in zip(self.axes, chart.panels, strict=True):
            for mark in panel.marks:
                axes.draw_artist(placed(mark, axes))
            if panel.off_frame:
                axes.draw_artist(off_frame_note(panel.off_frame, axes))
            axes.title.set_text(typeset(panel.title))
            axes.draw_artist(axes.title)
        picture = Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")
        file = io.BytesIO()
        picture.save(file, kind, **options)
        return file.getvalue()

    def _add_legend(self, chart: ChartData) -> float:
        """Below the panels, where it hides no data. Returns the height that it takes."""
        marks = (mark for panel in chart.panels for mark in panel.marks)
        entries = {typeset(name): handle for mark in marks for name, handle in legend_entries(mark)}
        if not entries:
            return 0
        legend = self.figure.legend(
            entries.values(),
            entries,
            loc="lower center",
            ncols=_legend_columns(list(entries)),
            frameon=False,
            handlelength=2.6,
            columnspacing=1.5,
            borderaxespad=0.2,
        )
        return legend.get_window_extent().y1 / self.figure.bbox.height


def frame(chart: ChartData) -> str | None:
    """What a chart's background depends on; None if an axis follows the data."""
    if any(None in (panel.x.limits, panel.y.limits) for panel in chart.panels):
        return None
    layout = [(panel.x, panel.y, bool(panel.title)) for panel in chart.panels]
    legend = [
        [type(mark), *(getattr(mark, name, 0) for name in ("role", "roles", "label", "labels"))]
        for panel in chart.panels
        for mark in panel.marks
        if getattr(mark, "label", None) or getattr(mark, "labels", None)
    ]
    return repr((layout, legend))


def bundle(chart: ChartData, png: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    """A notebook output. Its text holds the titles, so nbval compares the numbers in them."""
    titles = [chart.title, *(panel.title for panel in chart.panels if panel.title)]
    data = {"image/png": png, "text/plain": "\n".join([*titles, chart.alt])}
    return data, {"image/png": {"alt": chart.description}}


def _legend_columns(names: list[str]) -> int:
    """As few rows as the width allows, filled as evenly as possible."""
    widths = [len(name) + HANDLE_CHARACTERS for name in names]
    columns = len(names)
    while columns > 1 and sum(map(max, np.array_split(widths, columns))) > LEGEND_CHARACTERS:
        columns -= 1
    rows = math.ceil(len(names) / columns)
    return math.ceil(len(names) / rows)


def _wrapped(title: str) -> str:
    """One line, or two of about the same length."""
    if len(title) <= style.TITLE_CHARACTERS:
        return title
    title = re.sub(r" (?=[:;?!=»%]|t\b)|(?<=[=«]) ", "\N{NO-BREAK SPACE}", title)
    return textwrap.fill(
        title, min(style.TITLE_CHARACTERS, len(title) // 2 + 16), break_on_hyphens=False
    )


def set_up_axes(axes: Axes, panel: Panel) -> None:
    """Give Matplotlib's axes the panel's title, labels, scales, ticks and limits."""
    axes.set_title(typeset(panel.title), y=1)
    for name, axis in (("x", panel.x), ("y", panel.y)):
        axes.set(
            **{f"{name}label": typeset(axis.label), f"{name}scale": "log" if axis.log else "linear"}
        )
        _set_ticks(getattr(axes, f"{name}axis"), axis)
        axes.set(**{f"{name}lim": axis.limits or _fitted_limits(panel, name, axis.log)})


def _set_ticks(drawn: Any, axis: Axis) -> None:
    def written(value: float, _: Any) -> str:
        if axis.percent:
            decimals = len(np.format_float_positional(100 * value, 8, trim=".").partition(".")[2])
            return number(value, f"z.{decimals}%")
        return number(value if axis.log else round(value, 12), "z,.9g")

    drawn.set_major_formatter(FuncFormatter(written))
    drawn.set_minor_formatter(NullFormatter())
    if axis.ticks is None:
        return
    drawn.set_ticks([], minor=True)
    if any(isinstance(tick, tuple) for tick in axis.ticks):
        drawn.set_ticks([at for at, _ in axis.ticks], [typeset(name) for _, name in axis.ticks])
    else:
        drawn.set_ticks(axis.ticks)


def _fitted_limits(panel: Panel, name: str, log: bool) -> tuple[float, float]:
    """Limits for the axis "x" or "y" that hold every mark, with a small margin."""
    fields = ["x"] if name == "x" else ["y", "low", "high"]
    parts = [getattr(mark, field, []) for mark in panel.marks for field in fields]
    bars = [mark for mark in panel.marks if isinstance(mark, Bars)]
    for bar in bars:
        if name == "x":
            half = np.divide(bar.width, 2)
            parts += [np.subtract(bar.x, half), np.add(bar.x, half)]
        else:
            parts.append(0)
    values = np.concatenate([np.ravel(part) for part in parts]).astype(float)
    values = np.log(values[values > 0]) if log else values
    values = values[np.isfinite(values)]
    margin = 0.05 * (np.ptp(values) or 1)
    low, high = values.min() - margin, values.max() + margin
    if log:
        return np.exp(low), np.exp(high)
    if bars and name == "y" and values.min() == 0:
        return 0, high  # bars stand on the axis
    return low, high
