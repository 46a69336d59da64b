"""The arguments of the bounds: checked, and turned into arrays that broadcast together."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit._engine.inputs import Array, counts, non_negative, numbers, positive, require
from coursekit.common.language import text


def checked(**arguments: ArrayLike) -> list[Array]:
    """Each argument as an array, in order. Its name says what it must be."""
    arrays = {name: _CHECKS[name](name, value) for name, value in arguments.items()}
    try:
        np.broadcast(*arrays.values())
    except ValueError:
        shapes = ", ".join(f"{name} {np.shape(array)}" for name, array in arrays.items())
        raise ValueError(text("errors.no_broadcast", shapes=shapes)) from None
    if "errors" in arrays:
        counts("m_test", arguments["m_test"])
        fewer = arrays["errors"] <= arrays["m_test"]
        require(fewer, "more_errors_than_examples", arguments["errors"])
    return list(arrays.values())


def single_delta(delta: Any) -> float:
    return float(_delta("delta", non_negative("delta", delta)))


def number_or_array(result: Array) -> Any:
    """A Python number for numbers, an array for arrays."""
    return result if np.ndim(result) else result.item()


def _size(name: str, value: ArrayLike) -> Array:
    array = positive(name, value)
    require(array >= 1, "not_a_count", array, name=name, least=1)
    return array


def _delta(name: str, value: ArrayLike) -> Array:
    array = numbers(name, value)
    require((array > 0) & (array < 1), "bad_delta", array)
    if array.ndim == 0:  # a curve may run over every δ
        require(array <= 0.5, "delta_is_a_confidence", array, meant=round(1 - array.item(), 10))
    return array


def _width(name: str, value: ArrayLike) -> Array:
    if isinstance(value, tuple) and len(value) == 2:
        raise ValueError(text("errors.range_is_a_width", value=value))
    return positive(name, value)


def _mistakes(name: str, value: ArrayLike) -> Array:
    given = numbers(name, value)
    whole = np.rint(given.astype(float))
    # A rate times m_test misses its whole number by a rounding error: 0.07 * 100 is not 7.
    require((whole >= 0) & np.isclose(given, whole, rtol=1e-12, atol=0), "errors_not_count", given)
    return whole


def _rows(name: str, value: ArrayLike) -> Array:
    return counts(name, value, least=0).astype(float)


_CHECKS = {
    "m_test": _size,
    "n": _size,
    "delta": _delta,
    "epsilon": positive,
    "loss_range": _width,
    "errors": _mistakes,
    "mean_loss": numbers,
    "tp": _rows,
    "fp": _rows,
    "fn": _rows,
}
