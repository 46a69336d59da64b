"""What a panel's limits hide. Fixed axes keep a slider smooth, but must not drop data silently."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.common.language import text
from coursekit.drawing import marks


def off_frame(shown: Sequence[marks.Mark], x: marks.Axis, y: marks.Axis) -> str:
    """A few words on what lies beyond the axes, or "" if all is in view."""
    counts = dict.fromkeys(["point", "bar", "segment", "line", "area"], 0)
    share = 0.0
    for mark in shown:
        match mark:
            case marks.Points() | marks.Line(dots=True):
                counts["point"] += int(np.sum(_beyond(x, mark.x) | _beyond(y, mark.y)))
            case marks.Line():
                counts["line"] += bool(np.any(_beyond(x, mark.x) | _beyond(y, mark.y)))
            case marks.Horizontal():
                counts["line"] += bool(_beyond(y, mark.y))
            case marks.Vertical():
                counts["line"] += bool(_beyond(x, mark.x))
            case marks.Intervals():
                ends = _beyond(y, mark.low) | _beyond(y, mark.high)
                counts["segment"] += int(np.sum(_beyond(x, mark.x) | ends))
            case marks.Band():
                ends = _beyond(y, mark.low) | _beyond(y, mark.high)
                counts["area"] += bool(np.any(_beyond(x, mark.x) | ends))
            case marks.Cells():
                counts["area"] += bool(_beyond(x, mark.x).any() or _beyond(y, mark.y).any())
            case marks.Bars():
                cut = (_beyond(x, mark.x) | _beyond(y, mark.y)) & _has_height(y, mark.y)
                counts["bar"] += int(np.sum(cut))
                share = max(share, mark.beyond)
    parts = [
        text(f"common.off_{kind}" if count == 1 else f"common.off_{kind}s", count=count)
        for kind, count in counts.items()
        if count
    ]
    if share:
        parts.insert(
            0, text("common.off_share" if share >= 0.01 else "common.off_few", share=share)
        )
    return text("common.off_frame", parts=", ".join(parts)) if parts else ""


def _beyond(axis: marks.Axis, values: ArrayLike) -> np.ndarray:
    """Which values the axis cannot show. NaN is a gap in a curve, not a value."""
    values = np.asarray(values, dtype=float)
    if axis.limits is None:
        return np.isinf(values) | (axis.log & (values <= 0))
    low, high = sorted(axis.limits)
    return (values < low - 1e-9 * abs(low)) | (values > high + 1e-9 * abs(high))


def _has_height(axis: marks.Axis, heights: ArrayLike) -> np.ndarray:
    """Far in a distribution's tails, bars are under a pixel high: no frame would show them."""
    low, high = sorted(axis.limits or (0, 0))
    return np.abs(heights) > (low if axis.log else (high - low) / 1000)
