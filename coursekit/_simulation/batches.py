"""Shortcuts for many simulated data sets at once: X is (sets, m, d) and y is (sets, m)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from coursekit._engine.folds import Folds
from coursekit._engine.inputs import Array
from coursekit._engine.shortcuts import linear, neighbours, votes
from coursekit.problems import CoinFlips, LinearGaussian, NoisySine, NoisyThreshold, TwoGaussians


@dataclass(frozen=True)
class Batched:
    """An estimator's shortcut on one problem.

    `run(X, y, folds, whole)` gives the held-out predictions under the name of each of `folds`,
    which are consecutive rows. With `whole`, it also gives the fitted values under "empirical" and
    the true risks under "risk". NaN means unsure.
    """

    route: str
    width: int  # How many numbers the work takes for each example.
    run: Callable[[Array, Array, dict[str, Folds], bool], dict[str, Array]]


def choose(problem: Any, estimator: Any, m: int, fewest: int) -> Batched | None:
    """The shortcut that applies, if any. `fewest` is the size of the smallest training set."""
    if type(problem) in (LinearGaussian, NoisySine):
        model = linear.recognise(estimator, problem.d, fewest, m)
        if model and model.suits(m, problem.d) and (risk := _linear_risk(problem, model)):
            return Batched("linear", model.width(problem.d) + 1, partial(_linear, model, risk))
    elif votes.is_majority_vote(estimator):
        if type(problem) in (NoisyThreshold, TwoGaussians, CoinFlips):
            return Batched("majority", problem.d + 1, _majority)
    elif type(problem) is NoisyThreshold and neighbours.recognise(estimator, fewest):
        return Batched("neighbours", 4, partial(_neighbours, problem, estimator.n_neighbors))
    return None


def _linear_risk(problem: Any, model: linear.Linear) -> Callable[[Array], Array] | None:
    """The true risk as a function of the coefficients."""
    if type(problem) is LinearGaussian and model.degree == 1:
        if model.ones:
            return lambda w: problem.linear_risk(w[:, 1:], w[:, 0])
        return lambda w: problem.linear_risk(w, np.zeros(len(w)))
    if (rule := problem.exact_rule(model.degree)) is None or len(rule[0]) > 4096:
        return None
    X, weights = rule
    # With [Z, target] = QR on weighted points, the excess risk is ‖R (w, −1)‖².
    W = linear.table(model, X[None], problem.target(X))[0]
    R = np.linalg.qr(W * np.sqrt(weights)[:, None]).R
    return lambda w: problem.bayes_risk + ((w @ R[:, :-1].T - R[:, -1]) ** 2).sum(axis=1)


def _linear(
    model: linear.Linear, risk: Any, X: Array, y: Array, folds: dict[str, Folds], whole: bool
) -> dict[str, Array]:
    found: dict[str, Array] = {}
    if whole or any(map(model.has_leverages, folds.values())):
        w, fitted, left_out = linear.fit(model, X, y)
    if whole:
        if (unsure := np.isnan(w).any(axis=1)).any():
            w[unsure] = linear.fit_by_svd(model, X[unsure], y[unsure])
            fitted[unsure] = _linear_predict(model, X[unsure], w[unsure])
        found.update(empirical=fitted, risk=risk(w))
    for name, cut in folds.items():
        predicted = left_out if model.has_leverages(cut) else linear.held_out(model, X, y, cut)
        found[name] = _completed(model, X, y, cut, predicted)
    return found


def _completed(model: linear.Linear, X: Array, y: Array, folds: Folds, predicted: Array) -> Array:
    """Fit the unsure folds directly. With few examples and a high degree, they are common."""
    if not (gaps := np.isnan(predicted)).any():
        return predicted
    unsure = folds.means(gaps.astype(float)) > 0
    for size in np.unique(folds.sizes):
        pairs = np.argwhere(unsure & (folds.sizes == size))
        step = max(2**18 // (folds.m * model.width(X.shape[-1])), 1)
        for first in range(0, len(pairs), step):
            sets, numbers = pairs[first : first + step].T[..., None]
            others, starts = np.arange(folds.m - size), folds.starts[numbers]
            train = np.where(others < starts, others, others + size)  # skipping the fold's rows
            test = starts + np.arange(size)
            w = linear.fit_by_svd(model, X[sets, train], y[sets, train])
            predicted[sets, test] = _linear_predict(model, X[sets, test], w)
    return predicted


def _linear_predict(model: linear.Linear, X: Array, w: Array) -> Array:
    return np.einsum("sij,sj->si", linear.table(model, X)[..., :-1], w)


def _majority(X: Array, y: Array, folds: dict[str, Folds], whole: bool) -> dict[str, Array]:
    found = {name: votes.held_out_majority(y, 2, cut).astype(float) for name, cut in folds.items()}
    if whole:
        winner = _winner(y.sum(axis=1, keepdims=True), y.shape[1])
        # Both classes are equally likely in these problems, so a constant errs half the time.
        found.update(empirical=winner.repeat(y.shape[1], axis=1), risk=np.full(len(y), 0.5))
    return found


def _neighbours(
    problem: NoisyThreshold, k: int, X: Array, y: Array, folds: dict[str, Folds], whole: bool
) -> dict[str, Array]:
    sets, m = y.shape
    rows = X[..., 0].argsort(axis=1)
    order = rows + m * np.arange(sets)[:, None]
    x, y, found = X.take(order), y.take(order), {}

    def winners(ones: Array) -> Array:
        unsorted = np.empty(ones.shape)
        unsorted.put(order, ones)
        return _winner(unsorted, k)

    if whole:
        edges, ones = neighbours.steps_on_a_line(k, x, y)
        found["risk"] = problem.step_risk(edges, _winner(ones, k))
        found["empirical"] = winners(neighbours.ones_on_a_line(k, x, y, x))
    for name, cut in folds.items():
        found[name] = winners(neighbours.held_out_on_a_line(k, x, y, cut.numbers[rows]))
    return found


def _winner(ones: Array, voters: int) -> Array:
    """1 for a strict majority of ones, else 0. NaN stays NaN."""
    return np.ceil(ones / voters - 0.5)
