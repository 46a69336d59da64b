"""Cross-validation: the mean loss on rows that the model was not fitted on.

`refitted_risk` is the definition. The other functions always give its result, but take an exact
shortcut when one applies. The estimator itself is never modified.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import LeaveOneOut

from coursekit._engine.folds import Folds, k_folds
from coursekit._engine.inputs import Array, count, examples, fold_count, require_same_order
from coursekit._engine.shortcuts.single import held_out_predictions
from coursekit._engine.splitters import folds_of
from coursekit.losses import Loss, chosen_loss, empirical_risk, row_losses


def refitted_risk(
    estimator: Any,
    X: Array,
    y: Array,
    splits: Iterable[tuple[Array, Array]],
    loss: Loss | None = None,
) -> float:
    """The plain loop: for each split, fit on the training rows and measure on the others."""
    fold_risks = []
    for train, test in splits:
        model = clone(estimator).fit(X[train], y[train])
        fold_risks.append(empirical_risk(model, X[test], y[test], loss=loss))
    return float(np.mean(fold_risks))


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The result of `cv_risk`, `kfold_risk` and `loo_risk`.

    Attributes:
        risk: The mean of the fold errors.
        fold_risks: The mean loss in each fold.
        losses: One loss a row, in row order. A row tested several times has the mean of its
            losses, and a row never tested has NaN.
        route: "refit", or the shortcut taken: "linear", "neighbours" or "majority". It ends in
            "+refit" if the shortcut left some folds to be refitted.
    """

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
    """Cross-validate an estimator with any scikit-learn splitter.

    `cv` is a splitter, a list of `(train, test)` row numbers, or a number of folds, which as in
    scikit-learn does not shuffle. `groups` goes to the splitter, and to a search's own splitter.
    `loss` is as for `empirical_risk`. `n_jobs` is joblib's number of workers for refitting; it does
    not change the result, provided that an estimator which draws has its `random_state` set.

    X may hold text and gaps if the estimator deals with them. At most 1,000,000 folds are refitted.
    """
    require_same_order(X=X, groups=groups)
    require_same_order(y=y, groups=groups)
    X, y = examples(X, y)
    return over_folds(estimator, X, y, folds_of(cv, estimator, X, y, groups), loss, n_jobs)


def kfold_risk(
    estimator: Any,
    X: Any,
    y: Any,
    k: int = 5,
    *,
    seed: int = 0,
    loss: Loss | None = None,
    n_jobs: int | None = None,
) -> CrossValidation:
    """K-fold cross-validation on shuffled rows: `KFold(k, shuffle=True, random_state=seed)`.

    The other arguments are those of `cv_risk`, which also serves rows in groups or in time order.
    """
    X, y = examples(X, y)
    folds = k_folds(len(y), fold_count(k, len(y)), count("seed", seed, least=0, most=2**32 - 1))
    return over_folds(estimator, X, y, folds, loss, n_jobs)


def loo_risk(
    estimator: Any, X: Any, y: Any, *, loss: Loss | None = None, n_jobs: int | None = None
) -> CrossValidation:
    """Leave-one-out cross-validation: each row is a fold. The arguments are those of `cv_risk`.

    >>> from sklearn.linear_model import LinearRegression
    >>> round(loo_risk(LinearRegression(), [0, 1, 2, 3], [0, 1, 1, 3]).risk, 5)
    0.74263
    """
    return cv_risk(estimator, X, y, cv=LeaveOneOut(), loss=loss, n_jobs=n_jobs)


def over_folds(
    estimator: Any, X: Any, y: Array, folds: Folds, loss: Loss | None, n_jobs: int | None
) -> CrossValidation:
    """Cross-validate on examples that are already checked."""
    loss = chosen_loss(loss, estimator)
    predicted, route = held_out_predictions(estimator, X, y, folds, n_jobs)
    losses = row_losses(loss, y[folds.rows], predicted)
    fold_risks = folds.means(losses)
    return CrossValidation(float(fold_risks.mean()), fold_risks, folds.by_row(losses), route)
