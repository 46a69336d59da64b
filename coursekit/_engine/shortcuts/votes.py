"""Counting votes. Classes are numbered in order and, as in scikit-learn, the first wins a tie."""

from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier

from coursekit._engine.folds import Folds
from coursekit._engine.inputs import Array


def is_majority_vote(estimator: Any) -> bool:
    return type(estimator) is DummyClassifier and estimator.strategy in ("most_frequent", "prior")


def tally(labels: Array, groups: Array, size: int, classes: int) -> Array:
    """How many of `labels` are of each class, in each of `size` groups."""
    bins = groups * classes + labels
    return np.bincount(bins.ravel(), minlength=size * classes).reshape(size, classes)


def held_out_majority(labels: Array, classes: int, folds: Folds) -> Array:
    """The commonest class outside the fold of each of `folds.rows`: all votes minus the fold's.

    `labels` has the shape (sets, m).
    """
    sets, k = len(labels), len(folds.sizes)
    groups = k * np.arange(sets)[:, None] + folds.numbers
    votes = tally(labels[:, folds.rows], groups, sets * k, classes).reshape(sets, k, classes)
    return (np.einsum("skc->sc", votes)[:, None] - votes).argmax(axis=-1)[:, folds.numbers]
