"""Shortcuts for many simulated data sets at once: X is (sets, m, d) and y is (sets, m)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from coursekit.folds import Folds
from coursekit.inputs import Array
from coursekit.problems import CoinFlips, LinearGaussian, NoisySine, NoisyThreshold, TwoGaussians
from coursekit.shortcuts import linear, neighbours, votes


@dataclass(frozen=True)
class Batched:
    """An estimator's shortcuts on one problem. Folds are consecutive rows; NaN means unsure."""

    route: str
    width: int  # How many numbers the work takes for each example.
    fit: Callable[[Array, Array], tuple[Array, Array]]  # The fitted values and the true risks.
    held_out: Callable[[Array, Array, Folds], Array]


def choose(problem: Any, estimator: Any, smallest: Folds) -> Batched | None:
    """The shortcuts that apply, if any. `smallest` are the folds that train on the fewest rows."""
    if type(problem) in (LinearGaussian, NoisySine) and (model := linear.recognise(estimator)):
        if model.suits(smallest.m, problem.d) and (risk := _linear_risk(problem, model)):
            fit, held_out = partial(_linear_fit, model, risk), partial(_linear_held_out, model)
            return Batched("linear", model.width(problem.d) + 1, fit, held_out)
    elif votes.is_majority_vote(estimator):
        if type(problem) in (NoisyThreshold, TwoGaussians, CoinFlips):
            return Batched("majority", problem.d + 1, _majority_fit, _majority_held_out)
    elif type(problem) is NoisyThreshold and type(estimator) is KNeighborsClassifier:
        k = estimator.n_neighbors
        if neighbours.recognise(estimator, smallest):
            return Batched("neighbours", 4, partial(_line_fit, problem, k), partial(_line_out, k))
    return None


def _linear_risk(problem: Any, model: linear.Linear) -> Callable[[Array], Array] | None:
    """The true risk as a function of the coefficients."""
    if type(problem) is LinearGaussian and model.degree == 1:
        return lambda w: problem.linear_risk(w[:, model.ones :], w[:, 0] * model.ones)
    if (rule := problem.exact_rule(model.degree)) is None or len(rule[0]) > 4096:
        return None
    X, weights = rule
    # With [Z, target] = QR on weighted points, the excess risk is ‖R (w, −1)‖².
    W = linear.table(model, X[None], problem.target(X))[0]
    R = np.linalg.qr(W * np.sqrt(weights)[:, None], mode="r")
    return lambda w: problem.bayes_risk + ((w @ R[:, :-1].T - R[:, -1]) ** 2).sum(axis=1)


def _linear_fit(
    model: linear.Linear, risk: Callable[[Array], Array], X: Array, y: Array
) -> tuple[Array, Array]:
    w, fitted, _ = linear.fit(model, X, y)
    if (unsure := np.isnan(w).any(axis=1)).any():
        w[unsure] = linear.fit_by_svd(model, X[unsure], y[unsure])
        fitted[unsure] = _linear_predict(model, X[unsure], w[unsure])
    return fitted, risk(w)


def _linear_held_out(model: linear.Linear, X: Array, y: Array, folds: Folds) -> Array:
    predicted = linear.held_out(model, X, y, folds)
    if not (gaps := np.isnan(predicted)).any():
        return predicted
    unsure = folds.means(gaps.astype(float)) > 0
    for size in np.unique(folds.sizes):
        pairs = np.argwhere(unsure & (folds.sizes == size))
        step = max(2**18 // (folds.m * model.width(X.shape[-1])), 1)
        for first in range(0, len(pairs), step):
            sets, numbers = pairs[first : first + step].T[..., None]
            others, starts = np.arange(folds.m - size), folds.starts[numbers]
            train, test = others + size * (others >= starts), starts + np.arange(size)
            w = linear.fit_by_svd(model, X[sets, train], y[sets, train])
            predicted[sets, test] = _linear_predict(model, X[sets, test], w)
    return predicted


def _linear_predict(model: linear.Linear, X: Array, w: Array) -> Array:
    return np.einsum("sij,sj->si", linear.table(model, X)[..., :-1], w)


def _majority_fit(X: Array, y: Array) -> tuple[Array, Array]:
    # Both classes are equally likely in these problems, so a constant errs half the time.
    winner = _winner(y.sum(axis=1, keepdims=True), y.shape[1])
    return winner.repeat(y.shape[1], axis=1), np.full(len(y), 0.5)


def _majority_held_out(X: Array, y: Array, folds: Folds) -> Array:
    return votes.held_out_majority(y, 2, folds).astype(float)


def _line_fit(problem: NoisyThreshold, k: int, X: Array, y: Array) -> tuple[Array, Array]:
    order, x, y = _sorted(X, y)
    changes, ones = neighbours.steps_on_a_line(k, x, y)
    edges = np.hstack([np.zeros((len(x), 1)), changes, np.ones((len(x), 1))])
    fitted = _winner(neighbours.ones_on_a_line(k, x, y, x), k)
    return _unsorted(order, fitted), problem.step_risk(edges, _winner(ones, k))


def _line_out(k: int, X: Array, y: Array, folds: Folds) -> Array:
    order, x, y = _sorted(X, y)
    if len(folds.sizes) == folds.m:
        return _unsorted(order, _winner(neighbours.ones_on_a_line(k + 1, x, y, x) - y, k))
    ones, numbers = np.empty(x.shape), folds.numbers[order % folds.m]
    for fold in range(len(folds.sizes)):
        train, test = (
            np.flatnonzero(side).reshape(len(x), -1) for side in (numbers != fold, numbers == fold)
        )
        ones.put(test, neighbours.ones_on_a_line(k, x.take(train), y.take(train), x.take(test)))
    return _unsorted(order, _winner(ones, k))


def _winner(ones: Array, voters: int) -> Array:
    """1 for a strict majority of ones, else 0. NaN stays NaN."""
    return np.ceil(ones / voters - 0.5) + 0.0


def _sorted(X: Array, y: Array) -> tuple[Array, Array, Array]:
    order = X[..., 0].argsort(axis=1) + y.shape[1] * np.arange(len(y))[:, None]
    return order, X.take(order), y.take(order)


def _unsorted(order: Array, values: Array) -> Array:
    result = np.empty(values.shape)
    result.put(order, values)
    return result
