"""Turn what scikit-learn accepts as `cv` into checked folds."""

from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import LeaveOneOut, LeavePOut, check_cv

from coursekit._engine.folds import Folds, from_splits, leave_one_out, require_few_fits
from coursekit._engine.inputs import Array, column, fold_count, require_known
from coursekit._engine.predictions import kind_of
from coursekit.common.language import text


def folds_of(cv: Any, estimator: Any, X: Any, y: Array, groups: Any) -> Folds:
    m = len(y)
    if groups is not None:
        groups = column(groups)
        if groups.shape[:1] != (m,):
            raise ValueError(
                text("errors.lengths_differ", name="groups", rows=m, length=groups.size)
            )
        require_known(groups, "missing_group")
    if type(cv) is LeaveOneOut and groups is None:
        return leave_one_out(m)
    if isinstance(cv, Integral):
        cv = check_cv(fold_count(cv, m), y, classifier=kind_of(estimator) == "classifier")
    if isinstance(cv, str | type) or not (hasattr(cv, "split") or hasattr(cv, "__iter__")):
        raise TypeError(text("errors.not_a_splitter", value=cv))
    if "KFold" in type(cv).__name__ and hasattr(cv, "n_splits"):
        fold_count(cv.n_splits, m)
    if isinstance(cv, LeavePOut):
        require_few_fits(cv.get_n_splits(X))
    folds = from_splits(m, cv.split(X, y, groups) if hasattr(cv, "split") else cv)
    if groups is not None:
        _require_groups_apart(cv, folds, groups)
    return replace(folds, groups=groups)


def _require_groups_apart(cv: Any, folds: Folds, groups: Array) -> None:
    """Splits that ignore `groups` would leak them into the test folds."""
    names, numbers = np.unique(groups.astype(str), return_inverse=True)
    for train, test in map(folds.split, range(len(folds.sizes))):
        if len(shared := np.intersect1d(numbers[train], numbers[test])):
            key = "errors.group_is_split" if hasattr(cv, "split") else "errors.splits_cut_group"
            raise ValueError(text(key, splitter=type(cv).__name__, group=str(names[shared[0]])))
