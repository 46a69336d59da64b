from dataclasses import dataclass

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import ExtraTreeRegressor

from coursekit import (
    CoinFlips,
    LinearGaussian,
    NoisySine,
    NoisyThreshold,
    TwoGaussians,
    polynomial,
    simulate,
)
from coursekit._engine.models import CUTS_AT_TOL
from coursekit._engine.shortcuts import linear


@dataclass(frozen=True)
class Doubled(NoisySine):
    def sample(self, m, seed=0):
        X, y = super().sample(m, seed)
        return X, 2 * y


def assert_equals_the_definition(problem, estimator, m, k, repeats=300):
    """Check the first data set, the last, and the wildest, where rounding does the most harm."""
    result = simulate(problem, estimator, m, repeats, k=k, seed=5)
    rng = np.random.default_rng(5)
    samples = [problem.sample(m, rng) for _ in range(repeats)]
    for i in {0, repeats - 1, result.loo.argmax()}:
        X, y = samples[i]

        def error(train, test, X=X, y=y):
            # For labels 0 and 1, this is also the 0-1 loss.
            return np.mean(
                (clone(estimator).fit(X[train], y[train]).predict(X[test]) - y[test]) ** 2
            )

        folds = [error(*split) for split in KFold(k).split(X)]
        loo = np.mean([error(*split) for split in LeaveOneOut().split(X)])
        expected = [error(..., ...), np.mean(folds), loo, problem.risk(clone(estimator).fit(X, y))]
        found = [result.empirical[i], result.kfold[i], result.loo[i], result.risk[i]]
        assert [*found, *result.fold_risks[i]] == pytest.approx(expected + folds, rel=1e-5)
    return result.route


@pytest.mark.parametrize(
    "problem, estimator, m, k, route",
    [
        (LinearGaussian(3, 1), LinearRegression(), 12, 5, "linear"),
        (LinearGaussian(3, 1), LinearRegression(), 8, 8, "linear"),
        (LinearGaussian(9, 1), LinearRegression(), 7, 2, "linear"),
        (LinearGaussian(6, 0), Ridge(2, fit_intercept=False), 10, 2, "linear"),
        (LinearGaussian(2, 1), polynomial(2), 11, 3, "linear"),
        (NoisySine(), polynomial(0), 2, 2, "linear"),
        (NoisySine(), polynomial(1), 2, 2, "linear"),
        (NoisySine(), polynomial(9), 8, 4, "linear"),
        (NoisySine(), polynomial(9), 16, 5, "linear"),
        (NoisySine(), polynomial(12, alpha=1e-4), 11, 4, "linear"),
        (NoisyThreshold(0.2), KNeighborsClassifier(1), 11, 3, "neighbours"),
        (NoisyThreshold(0.2), KNeighborsClassifier(4), 13, 13, "neighbours"),
        (NoisyThreshold(0.4), KNeighborsClassifier(5), 10, 2, "neighbours"),
        (NoisyThreshold(), DummyClassifier(strategy="most_frequent"), 9, 4, "majority"),
        (TwoGaussians(), DummyClassifier(), 10, 5, "majority"),
    ],
    ids=str,
)
def test_batches_equal_the_definition(problem, estimator, m, k, route):
    taken = assert_equals_the_definition(problem, estimator, m, k, 300)
    # On so few rows, an older scikit-learn might keep a direction that is only noise.
    assert taken == route or (taken == f"{route}+refit" and not CUTS_AT_TOL)


@pytest.mark.skipif(not CUTS_AT_TOL, reason="this scikit-learn has no such option")
def test_a_large_cut_off_sends_some_data_sets_to_be_refitted():
    problem, estimator = LinearGaussian(3, 1), LinearRegression(tol=0.1)
    assert assert_equals_the_definition(problem, estimator, 6, 3, 30) == "linear+refit"


@pytest.mark.parametrize(
    "problem, estimator, route",
    [
        (TwoGaussians(), LogisticRegression(), "refit"),
        (CoinFlips(3), KNeighborsClassifier(1), "neighbours+refit"),
        (Doubled(), Ridge(), "linear+refit"),
    ],
    ids=str,
)
def test_other_cases_go_one_data_set_at_a_time(problem, estimator, route):
    assert assert_equals_the_definition(problem, estimator, 12, 3, repeats=2) == route


def test_what_the_batch_gives_up_on_is_refitted(monkeypatch):
    monkeypatch.setattr(linear, "MOST_GROWTH", 2.0)
    monkeypatch.setattr(linear, "fit_by_svd", lambda model, X, y: np.full((len(X), 3), np.nan))
    assert assert_equals_the_definition(LinearGaussian(2, 1), Ridge(), 6, 2, 2) == "linear+refit"


@pytest.mark.parametrize(
    "problem, estimator, m",
    [
        (LinearGaussian(3, 1), LinearRegression(), 20),
        (NoisyThreshold(), KNeighborsClassifier(1), 6),
        (NoisyThreshold(0.1), KNeighborsClassifier(1), 4),
    ],
)
def test_leave_one_out_estimates_the_mean_risk_at_m_minus_one(problem, estimator, m):
    result = simulate(problem, estimator, m, 100_000, only=("loo", "risk"))

    def distance(values, n):
        return abs(values.mean() - problem.mean_risk(n)) / values.std() * len(values) ** 0.5

    assert distance(result.loo, m - 1) < 4 < distance(result.loo, m)
    assert distance(result.risk, m) < 4 < distance(result.risk, m - 1)


@pytest.mark.parametrize("estimator, repeats", [(polynomial(3), 2000), (ExtraTreeRegressor(), 3)])
def test_the_seed_alone_decides_the_data_sets(estimator, repeats):
    everything = simulate(NoisySine(), estimator, 15, repeats, k=3)
    risks = simulate(NoisySine(), estimator, 15, repeats - 1, k=99, only="risk")
    assert risks.risk == pytest.approx(everything.risk[:-1], rel=1e-9)
    assert risks.kfold is risks.loo is risks.empirical is risks.fold_risks is None
    assert simulate(NoisySine(), estimator, 15, 1, seed=1, only="risk").risk[0] != risks.risk[0]


@pytest.mark.parametrize(
    "change, quoted",
    [
        ({"k": 21}, "20 examples cannot be cut into k=21"),
        ({"m": 1, "only": "loo"}, "at least 2 examples"),
        ({"repeats": 0}, "repeats.*got 0"),
        ({"repeats": 10**9}, "at most 10,000,000 here; got 1,000,000,000"),
        ({"m": 10**8}, "m can be at most 1,000,000"),
        ({"m": 10**6, "repeats": 10**6}, "at most 5,000 here"),
        ({"estimator": ExtraTreeRegressor(), "repeats": 10**5}, "2,600,000 times"),
        ({"estimator": KNeighborsRegressor(17)}, "n_neighbors = 17"),
        ({"only": ["risk", "test"]}, "got 'test'"),
        ({"only": []}, r"got \(\)"),
        ({"problem": NoisySine}, "must be a problem"),
        ({"problem": NoisyThreshold()}, "Ridge is a regressor"),
        ({"estimator": DummyClassifier()}, "DummyClassifier is a classifier"),
    ],
)
def test_bad_input_is_quoted(change, quoted):
    with pytest.raises((ValueError, TypeError), match=quoted):
        simulate(**{"problem": NoisySine(), "estimator": Ridge(), "m": 20, "repeats": 5} | change)
