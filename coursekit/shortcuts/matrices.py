"""Linear algebra on stacks of matrices. A failure gives NaN for that matrix alone."""

import numpy as np
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dpotrf, dtrtri

from coursekit.inputs import Array


def gram(W: Array) -> Array:
    """WᵀW."""
    return W.mT @ W


def transformed(W: Array, T: Array) -> Array:
    """W Tᵀ for a lower triangular T, in the layout of W, which may be overwritten."""
    if not W.flags.c_contiguous:
        return (T @ W.mT).mT
    if len(W) > 1:
        return W @ T.mT
    return dtrmm(1.0, T[0], W[0].T, lower=True, overwrite_b=True).T[None]


def diagonal(A: Array) -> Array:
    """A view of the diagonals, which can be written to."""
    return np.einsum("...ii->...i", A)


def inverse_factor(A: Array) -> Array:
    """The inverse V of the Cholesky factor of A: V A Vᵀ = I, so that A⁻¹ = VᵀV."""
    p = A.shape[-1]
    stack = A.reshape(-1, p, p)
    if len(stack) < 8 * p or p > 20:
        return np.array([_one_inverse_factor(matrix) for matrix in stack]).reshape(A.shape)
    # For many small matrices, Gram–Schmidt on all of them at once beats a LAPACK call for each.
    G = np.ascontiguousarray(stack.transpose(1, 2, 0))
    V = np.zeros_like(G)
    for j in range(p):
        overlaps = np.einsum("ikb,kb->ib", V[:j, :j], G[j, :j])
        V[j, j] = 1 / np.sqrt(G[j, j] - np.einsum("ib,ib->b", overlaps, overlaps))
        V[j, :j] = np.einsum("ib,ikb->kb", overlaps * -V[j, j], V[:j, :j])
    return np.ascontiguousarray(V.transpose(2, 0, 1)).reshape(A.shape)


def _one_inverse_factor(A: Array) -> Array:
    factor, failed = dpotrf(A, lower=True)
    return np.full_like(A, np.nan) if failed else dtrtri(factor, lower=True, overwrite_c=True)[0]
