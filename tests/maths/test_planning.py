import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from coursekit import compare, labels_needed


def chance_of_showing(risk, under, delta, sizes):
    """By the binomial law, at every size."""
    allowed = binom.ppf(delta, sizes, under)
    allowed -= binom.cdf(allowed, sizes, under) > delta
    return binom.cdf(allowed, sizes, risk)


def test_known_sizes():
    assert [labels_needed(risk=risk, under=0.03) for risk in (0.01, 0.02)] == [392, 1692]
    assert labels_needed(risk=0, under=0.03) == np.ceil(np.log(0.05) / np.log(0.97))
    assert chance_of_showing(0.02, 0.03, 0.05, 900) == pytest.approx(0.5622, abs=5e-5)
    assert labels_needed(gain=0.01, disagreement=0.1) == pytest.approx(7840, rel=0.01)


@given(st.floats(0.01, 0.95), st.floats(0, 0.85), st.floats(0.001, 0.5), st.floats(0.5, 0.99))
def test_the_size_before_fails_and_every_size_from_it_succeeds(under, part, delta, power):
    size = labels_needed(risk=part * under, under=under, delta=delta, power=power)
    sizes = size - 1 + np.r_[np.arange(2000), np.arange(2000, 4 * size, 97)]
    before, *after = chance_of_showing(part * under, under, delta, np.maximum(sizes, 1))
    assert (size == 1 or before < power + 1e-9) and min(after) >= power - 1e-9


@pytest.mark.parametrize(
    ("gain", "disagreement", "power"),
    [(0.01, 0.05, 0.8), (0.1, 0.3, 0.9), (0.02, 0.02, 0.8), (0.3, 0.8, 0.8)],
)
def test_compare_then_shows_the_gain_that_often(gain, disagreement, power):
    size = labels_needed(gain=gain, disagreement=disagreement, power=power)
    rng, y, shown, runs = np.random.default_rng(0), np.ones(size, bool), 0, 500
    for draws in rng.random((runs, size)):
        found = compare(y, draws > (disagreement + gain) / 2, draws < 1 - (disagreement - gain) / 2)
        shown += found.low is not None and found.low > 0
    assert power - 3 * np.sqrt(power * (1 - power) / runs) <= shown / runs <= power + 0.1


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"risk": 0.02}, "either risk= and under="),
        ({"risk": 0.02, "under": 0.03, "gain": 0.01}, "either"),
        ({"risk": 0.03, "under": 0.03}, "less than under"),
        ({"risk": 2, "under": 3}, "For 5%, write 0.05"),
        ({"gain": 0.1, "disagreement": 0.05}, "at most disagreement"),
        ({"gain": 0.01, "disagreement": 0.05, "power": 80}, "power=0.8"),
        ({"gain": 0.01, "disagreement": 0.05, "delta": 0.95}, "delta=0.05"),
        ({"risk": 0.029999, "under": 0.03}, "more than 10,000,000 labels"),
        ({"gain": 1e-9, "disagreement": 1e-9, "delta": 0.5, "power": 0.5}, "more than"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(plan, cause):
    with pytest.raises(ValueError, match=cause):
        labels_needed(**plan)
