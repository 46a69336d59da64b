"""Draw many data sets from a problem, and set each estimate of the risk beside the true risk.

`simulate` gives the numbers of this plain loop, only faster:

>>> import numpy as np
>>> from sklearn.linear_model import LinearRegression
>>> from coursekit import LinearGaussian, empirical_risk, loo_risk
>>> problem, rng = LinearGaussian(d=3, noise=1), np.random.default_rng(0)
>>> training_errors, loo_errors, risks = [], [], []
>>> for _ in range(10):
...     X, y = problem.sample(20, rng)
...     model = LinearRegression().fit(X, y)
...     training_errors.append(empirical_risk(model, X, y))
...     loo_errors.append(loo_risk(LinearRegression(), X, y).risk)
...     risks.append(problem.risk(model))
>>> runs = simulate(problem, LinearRegression(), m=20, repeats=10, seed=0)
>>> np.allclose([runs.empirical, runs.loo, runs.risk], [training_errors, loo_errors, risks])
True
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from coursekit._engine.inputs import Seed, generator
from coursekit._simulation.runs import QUANTITIES, many_runs


@dataclass(frozen=True, eq=False)
class Simulation:
    """The result of `simulate`: arrays with one entry a data set, or None if left out by `only`.

    Attributes:
        route: How the numbers were obtained, as for `cv_risk`.
        empirical: The training error of the model fitted on all m examples.
        kfold: The K-fold error.
        loo: The leave-one-out error.
        risk: The true risk of the model fitted on all m examples.
        fold_risks: The error of each fold, of shape (repeats, k). It comes with `kfold`.
    """

    route: str
    empirical: Any = None
    kfold: Any = None
    loo: Any = None
    risk: Any = None
    fold_risks: Any = None


def simulate(
    problem: Any,
    estimator: Any,
    m: int,
    repeats: int,
    *,
    k: int = 5,
    seed: Seed = 0,
    only: str | Iterable[str] = QUANTITIES,
    n_jobs: int | None = None,
) -> Simulation:
    """Fit and evaluate an estimator on each of `repeats` data sets of m examples.

    The data sets are those that `problem.sample(m, rng)` gives in turn, with
    `rng = np.random.default_rng(seed)`, whatever `k`, `only` and `n_jobs`. Their rows are already
    in random order, so the k folds are consecutive rows. If the estimator has a `random_state` left
    at None, its copies get one derived from `seed`, so that the numbers are reproducible.

    `only` names what to compute, among "empirical", "kfold", "loo" and "risk". `n_jobs` is joblib's
    number of workers. `problem` may be any object with `sample`, `risk` and `loss`.

    Thousands of data sets take milliseconds for least squares, ridge and `polynomial` on
    `LinearGaussian` and `NoisySine`, for k-NN on `NoisyThreshold`, and for the majority vote.
    Anything else is fitted on each data set in turn.

    The limits are m = 1 million, 10 million repeats, 10 billion numbers drawn and 1 million refits.
    """
    only = {only} if isinstance(only, str) else set(only)
    found, route = many_runs(problem, estimator, m, repeats, k, generator(seed), only, n_jobs)
    if "kfold" in only:
        found["fold_risks"] = found["kfold"]
        found["kfold"] = found["fold_risks"].mean(axis=1)
    return Simulation(route, **found)
