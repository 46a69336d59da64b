"""The intervals for the AUC that have a name. `evaluate` chooses one for you."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit._engine.arguments import checked, number_or_array
from coursekit._engine.columns import flat_columns, quantities
from coursekit._engine.inputs import Array, one_of
from coursekit.bounds import hoeffding_epsilon, kl_upper_bound
from coursekit.common.language import text
from coursekit.jackknife import JackknifeScore, rate_interval, variance
from coursekit.metrics import auc

# Like Wald's interval, DeLong's needs mistakes: this many rows' worth, in the smaller class.
FEWEST_MISTAKES = 5


def auc_interval(
    y: ArrayLike, scores: ArrayLike, delta: ArrayLike, *, method: str
) -> tuple[Any, Any]:
    """An interval `(low, high)` in [0, 1] for the AUC of a score, at confidence 1 − δ.

    `y` is 1 for a positive and 0 for a negative, and a tie counts as half a win. With
    `method="hoeffding"` or `"kl"` the coverage is guaranteed: the bound is that of a test set as
    large as the smaller class, and KL's is never the wider. `"delong"` is far shorter, and
    approximate. DeLong's formula covers too seldom when few examples are ranked wrongly, so
    there this method takes the wider formula that `evaluate` uses.

    >>> y, scores = [0] * 50 + [1] * 50, [*range(50), *range(30, 80)]
    >>> [round(end, 4) for end in auc_interval(y, scores, 0.05, method="kl")]
    [0.7766, 0.9856]
    """
    one_of("method", method, ("hoeffding", "kl", "delong"))
    (delta,) = checked(delta=delta)
    y, scores = (quantities(*named) for named in flat_columns(y=y, scores=scores).items())
    if set(np.unique(y)) != {0, 1}:
        found = [f"{label:g}" for label in np.unique(y)[:5]]
        raise ValueError(text("columns.two_classes", found=f"[{', '.join(found)}]"))
    positive = y == 1
    score = auc(positive, scores, np.arange(len(y)))
    smaller_class = min(positive.sum(), (~positive).sum())
    mistakes = smaller_class * min(score.value, 1 - score.value)

    if method == "hoeffding":
        margin = hoeffding_epsilon(smaller_class, delta, two_sided=True)
        low, high = score.value - margin, score.value + margin
    elif method == "kl":
        low = 1 - kl_upper_bound(1 - score.value, smaller_class, delta / 2)
        high = kl_upper_bound(score.value, smaller_class, delta / 2)
    elif smaller_class < 2:
        raise ValueError(text("columns.two_of_each"))
    elif mistakes < FEWEST_MISTAKES or np.ptp(scores) == 0:
        low, high = np.vectorize(lambda one: rate_interval(score, one))(delta)
    else:
        margin = _delong_margin(score, positive, delta)
        low, high = score.value - margin, score.value + margin
    return number_or_array(np.maximum(low, 0)), number_or_array(np.minimum(high, 1))


def _delong_margin(score: JackknifeScore, positive: Array, delta: Array) -> Array:
    """DeLong's variance is the jackknife's, taken in each class and added."""
    from scipy.special import ndtri

    classes = score.changes[positive], score.changes[~positive]
    total = sum(variance(replace(score, changes=changes)) for changes in classes)
    return -ndtri(delta / 2) * np.sqrt(total)
