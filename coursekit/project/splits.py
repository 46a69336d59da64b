"""Cut a study between units, never inside one."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array, Seed, count, generator, non_negative
from coursekit.common.language import text
from coursekit.crossval import CrossValidation, cv_risk
from coursekit.project.copies import equal_rows
from coursekit.project.features import labels
from coursekit.project.study import Study


def _units_in_order(study: Study, seed: Seed) -> Array:
    """The distinct units: in order of time if the rows are ordered, and shuffled otherwise."""
    units = np.unique(study.units)
    return units if study.rows_are == "ordered" else generator(seed).permutation(units)


def set_aside(study: Study, share: float = 0.25, *, seed: Seed = 0) -> tuple[Study, Study]:
    """The training set and the test set: a share of the units, the latest or drawn at random."""
    units = _units_in_order(study, seed)
    size = int(np.ceil(non_negative("share", share) * len(units)))
    if not 0 < size <= len(units) - 2:
        raise ValueError(text("project.bad_share", value=share))
    held_out = np.isin(study.units, units[-size:])
    return study.rows(~held_out), study.rows(held_out)


def require_disjoint(training: Study, test: Study) -> None:
    """Refuse a test set that shares rows or groups with the training set."""
    if rows := _shared_rows(training, test):
        raise ValueError(text("project.shared_rows", rows=rows))
    for study in (training, test):
        name = study.group
        if study.rows_are == "grouped" and name in training.columns and name in test.columns:
            seen, tested = (set(labels(part.columns[name])) for part in (training, test))
            if shared := seen & tested:
                raise ValueError(text("project.shared_groups", name=name, groups=len(shared)))


def _shared_rows(training: Study, test: Study) -> int:
    """Rows of one table are known by their place in it, and those of two by their values."""
    if training.fingerprint == test.fingerprint:
        return len(training.X.index.intersection(test.X.index))
    both = pd.concat(
        [part.X.assign(**{part.target: part.y}) for part in (training, test)], join="inner"
    )
    seen, tested = np.split(equal_rows(both), [len(training)])
    rows_are_distinctive = len(set(seen)) == len(seen) and len(set(tested)) == len(tested)
    return int(np.isin(tested, seen).sum()) if rows_are_distinctive else 0


def folds(training: Study, k: int = 5, *, seed: Seed = 0) -> list[tuple[Array, Array]]:
    """Up to k pairs (rows to fit, rows to validate) for `cv=`. In time, the fit comes first."""
    units, ordered = _units_in_order(training, seed), training.rows_are == "ordered"
    k = count("k", k, least=2)
    if ordered:  # one more block, the first, which has no past and is never validated
        blocks = np.array_split(units, min(k + 1, len(units)))[1:]
    else:
        blocks = np.array_split(units, min(k, len(units)))
    pairs = []
    for block in blocks:
        held_out = np.isin(training.units, block)
        fitted = training.units < block[0] if ordered else ~held_out
        # Most classifiers refuse to learn from one class.
        if training.task == "regression" or len(np.unique(training.y[fitted])) > 1:
            pairs.append((np.flatnonzero(fitted), np.flatnonzero(held_out)))
    if not pairs:
        raise ValueError(text("project.one_class", name=training.target))
    return pairs


def validate(estimator: Any, training: Study) -> CrossValidation:
    """Cross-validate on `folds(training)`, and average as the test will: a group counts once."""
    pairs = folds(training)
    result = cv_risk(estimator, training.X, training.y, cv=pairs)
    in_fold = [np.isin(np.arange(len(training)), held_out) for _, held_out in pairs]
    by_fold = [training.terms(np.where(rows, result.losses, np.nan)).mean() for rows in in_fold]
    risk = float(training.terms(result.losses).mean())
    return replace(result, risk=risk, fold_risks=np.array(by_fold))
