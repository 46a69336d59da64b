"""The browser's stand-in for `scipy.special`, against SciPy."""

import numpy as np
import pytest
import scipy.special

from coursetools.site.own_numbers import special

TAILS = [1e-12, 1e-6, 0.001, 0.025, 0.3, 0.5, 0.8, 0.975]


def parameters(seed, size):
    """From 0.01 to ten million, evenly on a log scale. Every other one is a whole number."""
    drawn = 10 ** np.random.default_rng(seed).uniform(-2, 7, size)
    drawn[::2] = np.ceil(drawn[::2])
    return drawn


def test_the_tail_of_the_beta_distribution():
    a, b = parameters(0, 2000), parameters(1, 2000)
    x = scipy.special.betainccinv(a, b, np.random.default_rng(2).choice(TAILS, 2000))
    assert special.betaincc(a, b, x) == pytest.approx(scipy.special.betaincc(a, b, x), rel=1e-5)
    assert special.betaincc(3, 4, [0, 1]).tolist() == [1, 0]


def test_the_quantiles_of_the_beta_distribution():
    a, b = parameters(3, 300), parameters(4, 300)
    tails = np.random.default_rng(5).choice(TAILS, 300)
    expected = scipy.special.betainccinv(a, b, tails)
    assert special.betainccinv(a, b, tails) == pytest.approx(expected, rel=1e-5, abs=1e-200)


def test_students_quantiles():
    df, p = np.maximum(parameters(6, 40), 0.5)[:, None], np.array(TAILS)
    assert special.stdtrit(df, p) == pytest.approx(scipy.special.stdtrit(df, p), rel=1e-6)


def test_the_gaussians_quantiles_and_the_relative_entropy():
    assert special.ndtri(TAILS) == pytest.approx(scipy.special.ndtri(TAILS), rel=1e-12)
    x, y = np.array([[0], [0.2], [1]]), np.array([0, 1e-9, 0.2, 1])
    assert special.rel_entr(x, y) == pytest.approx(scipy.special.rel_entr(x, y), rel=1e-12)


def test_numbers_give_a_number_as_in_scipy():
    for found in (special.betaincc(2, 3, 0.5), special.betainccinv(2, 3, 0.5), special.ndtri(0.1)):
        assert isinstance(found, float)
