"""The polynomial model of the lessons, and what can be read off a polynomial or a k-NN model."""

from typing import Any

import numpy as np
import sklearn
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.utils.validation import check_is_fitted

from coursekit._engine.inputs import Array, count, non_negative
from coursekit._engine.predictions import kind_of

# From scikit-learn 1.9 on, `LinearRegression` drops the singular values under `tol` times the
# largest. Before, that share was the machine's precision times the longer side of X.
CUTS_AT_TOL = [int(part) for part in sklearn.__version__.split(".")[:2]] >= [1, 9]

# Their output (for a classifier, its decision function) is an affine function of their input.
_AFFINE = {
    *("StandardScaler", "PCA", "SelectKBest"),
    *("LinearRegression", "Ridge", "RidgeCV", "Lasso", "LassoCV", "ElasticNet", "HuberRegressor"),
    *("LogisticRegression", "LogisticRegressionCV", "LinearDiscriminantAnalysis", "LinearSVC"),
    *("Perceptron", "RidgeClassifier", "SGDClassifier", "SGDRegressor"),
}


def polynomial(degree: int, alpha: float = 0) -> Pipeline:
    """A polynomial fitted by least squares, or by ridge regression if `alpha` is positive.

    It is a plain scikit-learn pipeline: the powers of x, standardised, then a linear model. Degree
    0 predicts the mean. On inputs spread over [−1, 1] it is the true least-squares polynomial up to
    degree 15. Rescale other inputs first: the high powers of, say, years are too alike.
    """
    degree, alpha = count("degree", degree, least=0, most=100), non_negative("alpha", alpha)
    if alpha:
        regression = Ridge(alpha)
    elif CUTS_AT_TOL:  # the default, 1e-6, silently drops directions that a high degree needs
        regression = LinearRegression(tol=1e-14)
    else:
        regression = LinearRegression()
    powers = PolynomialFeatures(degree, include_bias=degree == 0)
    return make_pipeline(powers, StandardScaler(), regression)


def steps_of(model: Any) -> list[Any]:
    """The steps of a plain pipeline, or the model alone. A subclass might do anything."""
    if type(model) is not Pipeline:
        return [model]
    return [step for _, step in model.steps if step not in (None, "passthrough")]


def degree_of(model: Any, loss: str) -> int | None:
    """A bound on the degree of a regressor's predictions or a classifier's scores, or None."""
    if kind_of(model) != ("classifier" if loss == "zero_one" else "regressor"):
        return None
    if type(model).__module__.startswith("sklearn."):
        check_is_fitted(model)
    degree = 1
    for step in steps_of(model):
        name = type(step).__name__
        if not type(step).__module__.startswith("sklearn."):
            return None
        if name == "PolynomialFeatures":
            degree *= int(step.powers_.sum(axis=1).max())
        elif name not in _AFFINE and not (name == "SVC" and step.kernel == "linear"):
            return None
    return degree


def slopes_and_intercept(function: Any, d: int) -> tuple[Array, Array]:
    """Those of an affine function, read at the origin and along each axis."""
    intercept = function(np.zeros((1, d)))[0]
    values = [function(np.eye(min(500, d - first), d, first)) for first in range(0, d, 500)]
    return np.concatenate(values) - intercept, intercept


def is_plain_knn(model: Any, *kinds: type) -> bool:
    """Whether this is k-NN with equal weights and the Euclidean distance."""
    return (
        type(model) in kinds
        and model.weights in ("uniform", None)
        and (model.metric == "euclidean" or (model.metric == "minkowski" and model.p == 2))
        and not model.metric_params
    )


def neighbour_edges(k: int, x: Array) -> Array:
    """Cut [0, 1] into stretches that each keep the same k neighbours among the sorted points x.

    They change only halfway between a point and the k-th after it. x may be a stack of data sets.
    """
    edges = np.empty((*x.shape[:-1], x.shape[-1] - k + 2))
    edges[..., 0], edges[..., -1] = 0, 1
    edges[..., 1:-1] = np.clip((x[..., :-k] + x[..., k:]) / 2, 0, 1)
    return edges
