from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_linnerud
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, mean_squared_error
from sklearn.neighbors import KNeighborsClassifier

from coursekit import empirical_risk

X = [[0.0], [1.0], [2.0]]
identity = LinearRegression().fit(X, [0, 1, 2])


def first(X):
    return X[:, 0]


def test_default_loss_follows_the_model():
    X_iris, y = load_iris(return_X_y=True, as_frame=True)
    names = y.map(dict(enumerate("abc"))).astype("category")
    model = KNeighborsClassifier().fit(X_iris, names)
    assert empirical_risk(model, X_iris, names) == pytest.approx(1 - model.score(X_iris, names))
    assert empirical_risk(identity, X, [0, 1, 5]) == pytest.approx(3)


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 5],
        [[0], [1], [5]],
        [Decimal(0), Decimal(1), Decimal(5)],
        np.array([0, 1, 5], np.uint8),
        pd.Series([0, 1, 5], index=[7, 3, 1], dtype="Int64"),
        pd.DataFrame({"y": [0, 1, 5]}),
    ],
)
@pytest.mark.parametrize("model", [first, lambda X: X, lambda X: X.astype(np.uint8), identity])
def test_shapes_and_types_never_change_the_number(model, y):
    assert empirical_risk(model, [0, 1, 2], y, loss="squared") == pytest.approx(3)
    assert empirical_risk(model, X, y, loss="absolute") == pytest.approx(1)


def test_several_outputs():
    X, y = load_linnerud(return_X_y=True)
    model = LinearRegression().fit(X, y)
    for loss, metric in [("squared", mean_squared_error), ("absolute", mean_absolute_error)]:
        assert empirical_risk(model, X, y, loss=loss) == pytest.approx(metric(y, model.predict(X)))
    assert empirical_risk(lambda X: X, [[0, 1], [1, 1]], [[0, 1], [1, 0]], loss="zero_one") == 0.5


def test_a_loss_function_gets_the_truth_first():
    model = SimpleNamespace(predict=first)
    assert empirical_risk(model, X, [0, 1, 8], loss=lambda y, f: np.maximum(y - f, 0)) == 2


def test_stated_range():
    assert empirical_risk(first, X, [0, 1, 4], loss="absolute", loss_range=2) == 2 / 3
    with pytest.raises(ValueError, match=r"A loss is 3.0, outside the stated range \[0, 2\]"):
        empirical_risk(first, X, [0, 1, 5], loss="absolute", loss_range=2)
    with pytest.raises(ValueError, match=r"A loss is 0.0.*\[1, 4\]"):
        empirical_risk(first, X, [0, 1, 5], loss="absolute", loss_range=(1, 4))


@pytest.mark.parametrize(
    "model, X, y, loss, quoted",
    [
        (identity, X, [0, 1], None, "3 rows but y has 2"),
        (identity, [], [], None, "0 examples"),
        (identity, X, 1, None, r"shapes \(3, 1\) and \(\)"),
        (identity, [[0], [1, 2]], [0, 1], None, "same length"),
        (identity, X, [0, np.nan, 1], None, "nan, in row 1"),
        (identity, X, [0, 1, None], None, "None, in row 2"),
        (identity, X, ["a", np.nan, "b"], "zero_one", "nan, in row 1"),
        (identity, X, np.ma.array([0, 1, 2], mask=[0, 1, 0]), None, "nan, in row 1"),
        (identity, [[0], [np.nan], [1]], [0, 1, 2], None, "nan, in row 1.*SimpleImputer"),
        (lambda X: X > 0, [[0], [np.nan], [1]], [0, 1, 1], "zero_one", "nan, in row 1"),
        (lambda X: X * np.nan, X, [0, 1, 1], "zero_one", "predicted nan"),
        (lambda X: 0.0, X, [0, 1, 1], "squared", r"shape \(\)"),
        (lambda X: X * [1, 1], X, [0, 1, 1], "squared", r"shape \(3, 2\)"),
        (lambda X: X / 4, X, [0, 1, 1], "zero_one", "predicted 0.25"),
        (first, X, ["0", "1", "2"], "zero_one", "such as '0', but the model predicts 0.0"),
        (first, X, ["a", "b", "c"], "squared", "got 'a'"),
        (first, X, [0, 1, 2], None, "Name the loss"),
        (first, X, [0, 1, 2], "mse", "got 'mse'"),
        (first, X, [0, 1, 2], mean_squared_error, "each of the 3 rows"),
        (first, X, [0, 1, 2], lambda y, f: y + np.inf, "A loss is inf"),
        (LinearRegression, X, [0, 1, 2], None, r"LinearRegression\(\)"),
        ([0, 1, 2], X, [0, 1, 2], "squared", r"got \[0, 1, 2\]"),
    ],
)
def test_bad_input_is_quoted(model, X, y, loss, quoted):
    with pytest.raises((ValueError, TypeError), match=quoted):
        empirical_risk(model, X, y, loss=loss)
