"""Least squares on features that are exactly collinear, such as a full set of one-hot columns.

ZᵀZ is then singular, and `LinearRegression` drops the directions in which Z does not vary. Turning
Z onto its other directions keeps every prediction and singular value, so `linear` applies again.
A held-out row that leaves the span of its training rows has leverage 1, and is refitted as usual.
"""

from dataclasses import replace

import numpy as np

from coursekit._engine.folds import Folds
from coursekit._engine.inputs import Array
from coursekit._engine.shortcuts import linear

# A singular value this small, beside the largest, is rounding noise.
NOISE = 1e-13
# With a smaller cut-off than this, the estimator might keep that noise in some fold.
LEAST_CUT_OFF = 5e-9


def held_out(model: linear.Linear, X: Array, y: Array, folds: Folds) -> Array:
    """`linear.held_out` for one data set, with a second try if it is mostly unsure."""
    predicted = linear.held_out(model, X[None], y[None], folds)
    if model.cut_off < LEAST_CUT_OFF or np.isfinite(predicted).mean() > 0.99:
        return predicted
    Z = _as_fitted(model, X, y)
    if Z is None:
        return predicted
    triangles = [np.linalg.qr(Z[part], mode="r") for part in linear.blocks(*Z.shape)]
    _, sizes, directions = np.linalg.svd(np.vstack(triangles), full_matrices=False)
    turned = Z @ directions[sizes > NOISE * sizes[0]].T
    # Each fold's scaler gives other units, which can worsen its conditioning this much.
    limit = model.limit / Z.shape[1] if model.scaled else model.limit
    plain = replace(
        model, degree=1, ones=model.intercept, scaled=False, unit_free=False, limit=limit
    )
    again = linear.held_out(plain, turned[None], y[None], folds)
    return np.where(np.isfinite(predicted), predicted, again)


def _as_fitted(model: linear.Linear, X: Array, y: Array) -> Array | None:
    """The matrix that the estimator would decompose, if its noise can be told from its data."""
    Z = linear.table(model, X[None], y)[0, :, model.first_penalised : -1]
    if model.intercept:
        means = Z.mean(axis=0)
        varies = (Z[0] != Z).any(axis=0)
        Z -= np.where(varies, means, Z[0])
        spreads = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        if (varies & (spreads < 1e-4 * np.abs(means))).any():  # centring lost too many digits
            return None
        if model.scaled:
            Z /= np.where(varies, spreads, 1)
    return Z if Z.any() and np.isfinite(Z).all() else None
