"""Least squares and ridge, alone or behind polynomial features and a standard scaler.

With Z the features and P the penalty, the fit solves (ZᵀZ + P) w = Zᵀy. Two identities follow.

- Leaving a fold out subtracts its rows' share from ZᵀZ and from Zᵀy.
- Leaving row i out, if P stays the same, divides its residual by 1 − zᵢᵀ (ZᵀZ + P)⁻¹ zᵢ.

X has the shape (sets, m, d) and y the shape (sets, m). A prediction is NaN if rounding could spoil
it, here or in scikit-learn, or if `LinearRegression` might drop a singular value.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from coursekit.folds import Folds
from coursekit.inputs import Array
from coursekit.models import steps_of
from coursekit.shortcuts.matrices import diagonal, gram, inverse_factor

# Rounding errors of 1e-16 may grow by this factor at most.
MOST_GROWTH = 1e9
# How many numbers to work on at a time, so as to stay in the processor's cache.
BLOCK = 2**16


@dataclass(frozen=True)
class Linear:
    """What an estimator computes. `limit` is the largest safe condition number of ZᵀZ + P."""

    degree: int
    ones: bool  # Z starts with a column of ones,
    intercept: bool  # which is not penalised.
    scaled: bool
    alpha: float
    limit: float

    def width(self, d: int) -> int:
        return comb(d + self.degree, d) - 1 + self.ones

    def suits(self, m: int, d: int) -> bool:
        """Whether ZᵀZ is small, or at least no larger than Z."""
        return 0 < self.width(d) <= max(m, 256)


def recognise(estimator: Any) -> Linear | None:
    """Describe the estimator if it is exactly one of those covered, with no other option set."""
    *steps, last = steps_of(estimator) or [None]
    if type(last) is LinearRegression and _within(last.tol, 1e-14, 1):
        alpha, limit = 0.0, max(2 * last.tol, 1e-13) ** -2
    elif type(last) is Ridge and _within(last.alpha, 0, 1e100):
        if last.solver not in ("auto", "cholesky", "svd"):
            return None
        alpha, limit = float(last.alpha), 1e11
    else:
        return None
    if last.positive is not False or type(last.fit_intercept) is not bool:
        return None
    degree, bias, scaled = 1, False, False
    if steps and type(steps[-1]) is StandardScaler and last.fit_intercept:
        scaled = bool(steps.pop().with_std)
    if steps and type(steps[-1]) is PolynomialFeatures and not steps[-1].interaction_only:
        degree, bias = steps[-1].degree, bool(steps.pop().include_bias)
    if steps or not isinstance(degree, Integral) or not _within(degree, 0 if bias else 1, 100):
        return None
    return Linear(int(degree), last.fit_intercept or bias, last.fit_intercept, scaled, alpha, limit)


def held_out(model: Linear, X: Array, y: Array, folds: Folds) -> Array:
    """The prediction for each of `folds.rows` by the model fitted without its fold."""
    k, longest = len(folds.sizes), int(folds.sizes.max())
    if longest == 1 and not (model.scaled and model.alpha):
        return fit(model, X, y)[2][:, folds.rows]
    if k * longest > 4 * folds.m:
        return np.full(y.shape, np.nan)
    # Rows of zeros give the folds one length and change no sum.
    real = np.arange(longest) < folds.sizes[:, None]
    rows = np.zeros(real.shape, np.intp)
    rows[real] = folds.rows
    offset = _offset(model, y)
    W = table(model, X, y - offset, rows.ravel()).reshape(len(y), k, longest, -1)
    W[:, ~real] = 0
    return _without_each_fold(model, W)[:, real] + offset


def fit(model: Linear, X: Array, y: Array) -> tuple[Array, Array, Array]:
    """The coefficients fitted on all rows, the fitted values, and the leave-one-out predictions.

    The last are right only if the penalty does not depend on the rows.
    """
    offset = _offset(model, y)
    y = y - offset
    W = table(model, X, y)
    G = gram(W)
    basis, V, room = _good_basis(model, W, G)
    if basis is not None:
        W = W @ basis.mT
        G = gram(W)
    w = V.mT @ (V @ G[:, :-1, -1:])
    # One product gives the fitted values and the whitened rows, whose squares sum to the leverage.
    maps = np.concatenate([w.mT, V], axis=1)
    fitted, slack = np.empty(y.shape), np.empty(y.shape)
    for part in _blocks(y.shape[1], W.shape[-1], least=256):
        images = maps @ W[:, part, :-1].mT
        fitted[:, part] = images[:, 0]
        slack[:, part] = 1 - np.einsum("sji,sji->si", images[:, 1:], images[:, 1:])
    left_out = y - (y - fitted) / slack + offset
    m, total = y.shape[1], G[:, -1:, -1]
    spread = total - y**2 * (m / max(m - 1, 1) if model.intercept else 1)
    left_out[~((slack * room[:, None] >= 1) & (spread * MOST_GROWTH >= total))] = np.nan
    w = (w if basis is None else basis[:, :-1, :-1].mT @ w)[..., 0]
    w[:, :1] += offset
    unsure = ~(room >= 1)
    w[unsure] = fitted[unsure] = np.nan
    return w, fitted + offset, left_out


def fit_by_svd(model: Linear, X: Array, y: Array) -> Array:
    """The coefficients, by the estimator's own steps. Slower than `fit`, but it gives up less.

    It is for simulated data, in which no feature is nearly constant.
    """
    Z, offset = table(model, X, y)[..., model.intercept : -1], _offset(model, y)
    if not Z.shape[-1]:
        return offset
    centre = Z.mean(axis=1, keepdims=True) * model.intercept
    scale = Z.std(axis=1, keepdims=True) if model.scaled and Z.shape[1] > 1 else 1.0
    U, s, Vt = np.linalg.svd((Z - centre) / scale, full_matrices=False)
    squares = s**2 + model.alpha
    # Centring n rows leaves n − 1 directions; least squares drops the other, which is noise.
    noise = (squares <= 4e-30 * squares[:, :1]) & (model.limit > 1e11)
    gains = np.where(noise, 0, s / squares)
    w = ((y - offset)[:, None] @ U * gains[:, None]) @ Vt / scale
    w[~(noise | (squares * model.limit > squares[:, :1])).all(axis=1)] = np.nan
    constant = offset - (w * centre).sum(axis=-1)
    return np.concatenate([constant, w[:, 0]], axis=1) if model.intercept else w[:, 0]


def table(model: Linear, X: Array, y: Any = 0, rows: Array | None = None) -> Array:
    """W = [Z, y], where Z holds the monomials of X; only these `rows`, if given."""
    sets, m, d = X.shape
    columns = model.width(d) + 1
    if rows is not None:
        m, y = len(rows), y.take(rows, axis=1)
    if model.degree == 1 and d > 4:
        W = np.empty((sets, m, columns))
        for part in _blocks(m, columns):
            W[:, part, model.ones : -1] = X[:, part] if rows is None else _take(X, rows[part])
    else:
        W = np.empty((sets, columns, m)).mT
        X = X if rows is None else _take(X, rows)
        known: dict[tuple[int, ...], Any] = {(): 1.0}
        for degree in range(1, model.degree + 1):
            for term in combinations_with_replacement(range(d), degree):
                place = W[..., len(known) - 1 + model.ones]
                known[term] = np.multiply(known[term[:-1]], X[..., term[-1]], out=place)
    W[..., : model.ones] = 1
    W[..., -1] = y
    return W


def _without_each_fold(model: Linear, W: Array) -> Array:
    """Held-out predictions from W, of shape (sets, folds, rows in a fold, columns)."""
    sets, k, n, q = W.shape
    # The folds' Gram matrices are kept only if they take no more room than the data.
    shares = gram(W) if n >= q else None
    G = gram(W.reshape(sets, -1, q)) if shares is None else shares.sum(axis=1)
    basis, V, room = _good_basis(model, W.reshape(sets, -1, q), G)
    rebased, total = W, G
    if basis is not None:
        rebased = (W.reshape(sets, -1, q) @ basis.mT).reshape(W.shape)
        total = gram(rebased.reshape(sets, -1, q))
    whole = _penalised(model, total, G, basis)
    predicted = np.empty((sets, k, n))
    for part in _blocks(k, sets * q * q):
        kept = G[:, None] - (gram(W[:, part]) if shares is None else shares[:, part])
        own = kept if basis is None else total[:, None] - gram(rebased[:, part])
        U = inverse_factor(_penalised(model, own, kept, None if basis is None else basis[:, None]))
        inverse = U.mT @ U
        predicted[:, part] = (rebased[:, part, :, :-1] @ (inverse @ own[..., :-1, -1:]))[..., 0]
        # How much the fold's removal worsens the conditioning, at most.
        sure = np.einsum("skij,sij->sk", inverse, whole) <= room[:, None]
        # A variance that is a small difference of large sums is lost to rounding.
        watched = slice(1 if model.scaled and model.alpha else -1, None)
        spreads = _spreads(model, kept)[..., watched] * MOST_GROWTH
        sure &= (spreads >= diagonal(G)[:, None, watched]).all(axis=-1)
        predicted[:, part][~sure] = np.nan
    return predicted


def _good_basis(model: Linear, W: Array, G: Array) -> tuple[Array | None, Array, Array]:
    """A change of basis that makes ZᵀZ + P well conditioned, or None if it already is.

    Also returns the `inverse_factor` in that basis, and the factor by which the conditioning can
    still worsen before the result is in doubt.
    """
    raw = A = _penalised(model, G, G, None)
    p, basis = A.shape[-1], None
    V = raw_V = inverse_factor(A)
    if not (_inflation(A, V) <= 100 * p).all():
        # Any basis gives the same fit, so this one may come from a slightly shifted matrix.
        basis = np.zeros(G.shape)
        basis[:, :-1, :-1], basis[:, -1, -1] = inverse_factor(A * (1 + 1e-14 * np.eye(p))), 1
        A = _penalised(model, gram(W @ basis.mT), G, basis)
        V = inverse_factor(A)
        raw_V = V @ basis[:, :-1, :-1]
    balanced = p * _inflation(raw, raw_V)
    condition = balanced
    if not model.scaled:
        slopes = slice(model.intercept, None)
        condition = diagonal(raw)[:, slopes].sum(axis=1) * (raw_V[..., slopes] ** 2).sum((1, 2))
    room = np.minimum(MOST_GROWTH / _inflation(A, V), 100 * MOST_GROWTH**2 / balanced)
    return basis, V, np.minimum(room, model.limit / condition)


def _inflation(A: Array, V: Array) -> Array:
    """The trace of A⁻¹ once A is scaled to a diagonal of ones."""
    return np.einsum("sij,sij,sj->s", V, V, diagonal(A))


def _penalised(model: Linear, G: Array, raw: Array, basis: Array | None) -> Array:
    """ZᵀZ + P from G = WᵀW in this basis; `raw` is WᵀW in the basis of the features."""
    A = G[..., :-1, :-1]
    if not model.alpha:
        return A
    penalty = np.full(A.shape[:-1], model.alpha)
    if model.scaled:
        # Ridge on standardised features is ridge with each penalty times the feature's variance.
        penalty *= _spreads(model, raw)[..., :-1] / raw[..., :1, 0]
    penalty[..., : model.intercept] = 0
    if basis is not None:
        return A + (basis[..., :-1, :-1] * penalty[..., None, :]) @ basis[..., :-1, :-1].mT
    A = A.copy()
    diagonal(A)[:] += penalty
    return A


def _spreads(model: Linear, G: Array) -> Array:
    """Each column's sum of squares, about its mean if there is an intercept."""
    return diagonal(G) - G[..., 0, :] ** 2 / G[..., :1, 0] if model.intercept else diagonal(G)


def _offset(model: Linear, y: Array) -> Array:
    return y.sum(axis=1, keepdims=True) * (model.intercept / y.shape[1])


def _blocks(length: int, cost: int, least: int = 1) -> list[slice]:
    step = max(BLOCK // cost, least)
    return [slice(start, start + step) for start in range(0, length, step)]


def _take(X: Array, rows: Array) -> Array:
    # `take` is the faster, but would first copy the whole of any other layout.
    return X.take(rows, axis=1) if X.flags.c_contiguous else X[:, rows]


def _within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and low <= float(value) <= high
