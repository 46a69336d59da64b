"""Many data sets from one problem."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import KFold

from coursekit.crossval import cv_risk, loo_risk
from coursekit.inputs import Seed, count, fold_count, generator, one_of
from coursekit.losses import empirical_risk
from coursekit.parallel import run_all
from coursekit.refit import blank_copy, fitted

QUANTITIES = ("empirical", "kfold", "loo", "risk")


@dataclass(frozen=True, eq=False)
class Simulation:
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
    only: Any = QUANTITIES,
    n_jobs: int | None = None,
) -> Simulation:
    only = (only,) if isinstance(only, str) else tuple(only)
    for name in only:
        one_of("only", name, QUANTITIES)
    m, repeats, rng = count("m", m), count("repeats", repeats), generator(seed)
    k = fold_count(k, m) if "kfold" in only else k
    blank = blank_copy(estimator)
    tasks = ((problem, blank, *problem.sample(m, rng), k, only) for _ in range(repeats))
    rows = list(run_all(_one, tasks, repeats, n_jobs))
    return Simulation("refit", **{name: np.array([row[name] for row in rows]) for name in rows[0]})


def _one(problem: Any, blank: Any, X: Any, y: Any, k: int, only: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    model = fitted(blank, X.copy(), y.copy())
    if "empirical" in only:
        found["empirical"] = empirical_risk(model, X, y, loss=problem.loss)
    if "risk" in only:
        found["risk"] = problem.risk(model)
    if "kfold" in only:
        result = cv_risk(blank, X, y, cv=KFold(k), loss=problem.loss)
        found.update(kfold=result.risk, fold_risks=result.fold_risks)
    if "loo" in only:
        found["loo"] = loo_risk(blank, X, y, loss=problem.loss).risk
    return found
