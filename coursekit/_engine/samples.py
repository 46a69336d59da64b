"""The arguments of the intervals that read a test set row by row: checked, and made flat."""

import numpy as np
from numpy.typing import ArrayLike

from coursekit._engine.inputs import Array, column, numbers
from coursekit.common.language import text

ROUNDING = 1e-12


def scores_by_class(y: ArrayLike, scores: ArrayLike) -> tuple[Array, Array]:
    """The scores of the positives, then those of the negatives."""
    y, scores = _paired(y=y, scores=scores)
    if set(np.unique(y)) != {0, 1}:
        raise ValueError(text("scores.two_classes", found=np.unique(y)[:5].tolist()))
    return scores[y == 1], scores[y == 0]


def judged_losses(losses: ArrayLike, judged: ArrayLike, others: ArrayLike) -> list[Array]:
    losses, judged = _paired(losses=losses, judged=judged)
    if np.ptp(losses) == 0:
        raise ValueError(text("benchmarks.equal_losses"))
    others = _flat("judged_others", others)
    if np.ptp(judged) <= ROUNDING * max(np.abs(judged).max(), np.ptp(others)):
        return [losses, np.zeros_like(judged), others]  # constant: its rounding must get no weight
    if abs(np.corrcoef(losses, judged)[0, 1]) > 1 - ROUNDING:
        raise ValueError(text("benchmarks.flawless_judge"))
    return [losses, judged, others]


def _paired(**arguments: ArrayLike) -> list[Array]:
    arrays = {name: _flat(name, values) for name, values in arguments.items()}
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = ", ".join(f"{name} {len(array)}" for name, array in arrays.items())
        raise ValueError(text("scores.unpaired", lengths=lengths))
    return list(arrays.values())


def _flat(name: str, values: ArrayLike) -> Array:
    array = column(values)
    if array.ndim != 1 or len(array) < 2:
        raise ValueError(text("scores.not_flat", name=name, shape=array.shape))
    return numbers(name, array.astype(int) if array.dtype == bool else array)
