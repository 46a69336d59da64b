"""Losses, and their mean over a set of examples."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit._engine.inputs import (
    Array,
    column,
    examples,
    one_of,
    require,
    require_known,
)
from coursekit._engine.predictions import (
    explaining_gaps,
    kind_of,
    predict,
    require_comparable,
    require_within,
)
from coursekit.common.language import text

Loss = str | Callable[[Array, Array], Any]


def zero_one_loss(y: Array, predicted: Array) -> Array:
    return (y != predicted).astype(float)


def squared_loss(y: Array, predicted: Array) -> Array:
    return np.subtract(y, predicted, dtype=float) ** 2  # as floats: small integers would overflow


def absolute_loss(y: Array, predicted: Array) -> Array:
    return np.abs(np.subtract(y, predicted, dtype=float))


LOSSES = {"zero_one": zero_one_loss, "squared": squared_loss, "absolute": absolute_loss}


def empirical_risk(
    model: Any, X: Any, y: Any, *, loss: Loss | None = None, loss_range: Any = None
) -> float:
    """The mean loss of a fitted model on the examples (X, y). On held-out data: the test error.

    `model` is anything with a `predict` method, or a plain function of X. Rows are matched by
    position, so a DataFrame and a Series that hold the same rows in different orders are refused.
    A model with `predict` deals with gaps in X itself; a plain function is not given any.

    `loss` is "zero_one", "squared", "absolute", or a function `loss(y, predicted)` that gives one
    loss a row. The default is "zero_one" for a scikit-learn classifier and "squared" for a
    regressor. With several outputs, "squared" and "absolute" average over them, and "zero_one"
    counts a row as wrong if any of them is.

    `loss_range` states where the losses lie, as a guarantee assumes: a number b for [0, b], or a
    pair (a, b). A loss outside it is an error.

    >>> empirical_risk(lambda X: X[:, 0] > 2, [1, 2, 3, 4], [0, 1, 1, 1], loss="zero_one")
    0.25
    """
    X, y = examples(X, y)
    if not hasattr(model, "predict"):
        require_known(X, "missing_feature_for_function")
    with explaining_gaps(X):
        predicted = predict(model, X)
    losses = row_losses(chosen_loss(loss, model), y, predicted)
    if loss_range is not None:
        require_within(losses, loss_range)
    return float(losses.mean())


def chosen_loss(loss: Loss | None, model: Any) -> Loss:
    """The loss that was asked for, or else the usual one for this kind of model."""
    if loss is None:
        kind = kind_of(model)
        if kind not in ("classifier", "regressor"):
            raise ValueError(text("errors.loss_needed", model=type(model).__name__))
        return "zero_one" if kind == "classifier" else "squared"
    if not callable(loss):
        one_of("loss", loss, LOSSES)
    return loss


def row_losses(loss: Loss, y: Array, predicted: Array) -> Array:
    """One finite loss for each row."""
    if predicted.shape != y.shape:
        raise ValueError(text("errors.prediction_shape", got=predicted.shape, wanted=y.shape))
    if callable(loss):
        losses = column(loss(y, predicted)).astype(float)
        if losses.shape != y.shape[:1]:
            raise ValueError(text("errors.loss_shape", got=losses.shape, rows=len(y)))
    else:
        require_comparable(loss, y, predicted)
        losses = LOSSES[loss](y, predicted)
        if losses.ndim == 2:
            losses = losses.max(axis=1) if loss == "zero_one" else losses.mean(axis=1)
    require(np.isfinite(losses), "loss_not_finite", losses)
    return losses
