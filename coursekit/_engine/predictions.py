"""Get a model's predictions, and check that a loss can be computed from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from coursekit._engine.inputs import Array, column, numbers, require, require_known
from coursekit.common.language import text


def kind_of(model: Any) -> str | None:
    """What scikit-learn calls this model, such as "classifier" or "regressor"."""
    require_instance(model)
    return model.__sklearn_tags__().estimator_type if hasattr(model, "__sklearn_tags__") else None


def require_instance(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(text("errors.class_not_instance", name=model.__name__))


def predict(model: Any, X: Any) -> Array:
    """One known prediction for each row of X."""
    require_instance(model)
    function = getattr(model, "predict", model)
    if not callable(function):
        raise TypeError(text("errors.not_a_model", value=model))
    predicted = column(function(X))
    if predicted.shape[:1] != X.shape[:1]:
        raise ValueError(text("errors.prediction_shape", got=predicted.shape, wanted=X.shape[:1]))
    require_known(predicted, "missing_prediction")
    return predicted


def flat_predictions(model: Any, X: Array, *, zero_or_one: bool) -> Array:
    """One number for each row of X. The model gets a copy, since it may write into its input."""
    predicted = predict(model, X.copy())
    if predicted.ndim != 1:
        raise ValueError(text("errors.prediction_shape", got=predicted.shape, wanted=X.shape[:1]))
    if zero_or_one:
        require((predicted == 0) | (predicted == 1), "not_zero_or_one", predicted)
    return predicted


@contextmanager
def explaining_gaps(X: Any) -> Iterator[None]:
    """When an estimator refuses a gap in X, say where the gap is and what to do."""
    try:
        yield
    except ValueError as error:
        if any(word in str(error).lower() for word in ("nan", "infinity")):
            require_known(X, "missing_feature")
        raise


def require_comparable(loss: str, y: Array, predicted: Array) -> None:
    y_is_numeric, predicted_is_numeric = y.dtype.kind in "biuf", predicted.dtype.kind in "biuf"
    if loss != "zero_one":
        require(y_is_numeric, "loss_needs_numbers", y.flat[0], loss=loss)
        require(predicted_is_numeric, "loss_needs_numbers", predicted.flat[0], loss=loss)
    elif y_is_numeric != predicted_is_numeric:
        label, guess = y.item(0), predicted.item(0)
        raise ValueError(text("errors.labels_differ", label=label, predicted=guess))
    elif predicted.dtype.kind == "f":
        require((predicted % 1 == 0) | np.isin(predicted, y), "not_a_label", predicted)


def require_within(losses: Array, loss_range: Any) -> None:
    """`loss_range` is a number b, for [0, b], or a pair (a, b)."""
    ends = numbers("loss_range", loss_range)
    ends = np.append(0, ends) if ends.ndim == 0 else ends
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(text("errors.bad_loss_range", value=loss_range))
    low, high = ends.tolist()
    slack = 1e-12 * (high - low)
    inside = (losses >= low - slack) & (losses <= high + slack)
    require(inside, "loss_outside_range", losses, low=low, high=high)
