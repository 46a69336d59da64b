"""The definition of cross-validation: fit on some rows, predict others. Shortcuts must equal it."""

from copy import deepcopy
from typing import Any

from sklearn.base import clone

from coursekit.inputs import Array
from coursekit.language import text
from coursekit.losses import predict, require_instance


def blank_copy(estimator: Any) -> Any:
    """An unfitted copy, so that the user's own estimator is never touched."""
    require_instance(estimator)
    if not hasattr(estimator, "fit"):
        raise TypeError(text("errors.not_an_estimator", value=estimator))
    return clone(estimator, safe=False)


def fitted(blank: Any, X: Any, y: Array) -> Any:
    model = deepcopy(blank)
    model.fit(X, y)
    return model


def held_out_predictions(blank: Any, X: Any, y: Array, train: Array, test: Array) -> Array:
    """Fit a copy of `blank` on the rows `train`, and predict the rows `test`."""
    X_train, X_test = _rows(X, train), _rows(X, test)
    if X.shape == (len(y), len(y)) and _takes_distances(blank):
        X_train, X_test = _rows(X_train.T, train).T, _rows(X_test.T, train).T
    return predict(fitted(blank, X_train, y[train]), X_test)


def _rows(X: Any, rows: Array) -> Any:
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def _takes_distances(estimator: Any) -> bool:
    """With a precomputed kernel or distance, the columns of X are examples too."""
    has_tags = hasattr(estimator, "__sklearn_tags__")
    return has_tags and estimator.__sklearn_tags__().input_tags.pairwise
