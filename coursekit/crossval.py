"""Cross-validation."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, LeaveOneOut, check_cv

from coursekit.inputs import Array, count, examples, fold_count
from coursekit.losses import Loss, chosen_loss, explaining_gaps, kind_of, row_losses
from coursekit.parallel import run_all
from coursekit.refit import blank_copy, held_out_predictions


@dataclass(frozen=True, eq=False)
class CrossValidation:
    risk: float
    fold_risks: Array
    losses: Array
    route: str


def cv_risk(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    cv: Any,
    groups: Any = None,
    loss: Loss | None = None,
    n_jobs: int | None = None,
) -> CrossValidation:
    X, y = examples(X, y)
    blank, loss = blank_copy(estimator), chosen_loss(loss, estimator)
    splits = list(check_cv(cv, y, classifier=kind_of(blank) == "classifier").split(X, y, groups))
    totals, times, fold_risks = np.zeros(len(y)), np.zeros(len(y)), []
    tasks = ((blank, X, y, train, test) for train, test in splits)
    with explaining_gaps(X):
        predictions = run_all(held_out_predictions, tasks, len(splits), n_jobs)
        for (_, test), predicted in zip(splits, predictions, strict=True):
            losses = row_losses(loss, y[test], predicted)
            np.add.at(totals, test, losses)
            np.add.at(times, test, 1)
            fold_risks.append(losses.mean())
    losses = totals / np.where(times, times, np.nan)
    return CrossValidation(float(np.mean(fold_risks)), np.array(fold_risks), losses, "refit")


def kfold_risk(
    estimator: Any, X: Any, y: Any, k: int = 5, *, seed: int = 0, **options: Any
) -> CrossValidation:
    X, y = examples(X, y)
    cv = KFold(fold_count(k, len(y)), shuffle=True, random_state=count("seed", seed, least=0))
    return cv_risk(estimator, X, y, cv=cv, **options)


def loo_risk(estimator: Any, X: Any, y: Any, **options: Any) -> CrossValidation:
    return cv_risk(estimator, X, y, cv=LeaveOneOut(), **options)
