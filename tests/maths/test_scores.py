"""The named intervals for F1 and for the AUC."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, norm
from sklearn.metrics import roc_auc_score

from coursekit import auc_interval, f1_interval

ROWS = np.arange(200)
Y = ROWS % 5 == 0
SCORES = ROWS * 37 % 101 + 30 * Y


@given(st.integers(0, 300), st.integers(0, 300), st.integers(1, 300), st.floats(0.001, 0.5))
def test_f1_is_scipys_exact_interval_carried_over(tp, fp, fn, delta):
    j = np.array(binomtest(tp, tp + fp + fn).proportion_ci(1 - delta))
    assert f1_interval(tp, fp, fn, delta) == pytest.approx(2 * j / (1 + j), abs=1e-9)


def test_f1_with_no_positive_and_no_alarm_could_be_anything():
    assert f1_interval(0, 0, 0, 0.05) == (0, 1)


def test_exact_coverage_of_f1_when_one_row_in_twenty_is_positive():
    hit, kept = 0.05 * norm.sf(-0.5), 0.05 + 0.95 * norm.sf(2.5)
    truth = 2 * hit / (hit + kept)
    tp, wrong = np.mgrid[1:100, 0:70]
    chances = binom.pmf(tp + wrong, 1000, kept) * binom.pmf(tp, tp + wrong, hit / kept)
    f1, (low, high) = 2 * tp / (2 * tp + wrong), f1_interval(tp, wrong, 0, 0.05)
    usual = abs(f1 - truth) <= 1.96 * np.sqrt(f1 * (1 - f1) / 1000)
    assert truth == pytest.approx(0.7643, abs=5e-5) and chances.sum() == pytest.approx(1)
    assert chances[usual].sum() == pytest.approx(0.40, abs=0.01)
    assert chances[(low <= truth) & (truth <= high)].sum() == pytest.approx(0.96, abs=0.01)


@pytest.mark.parametrize(
    ("scores", "from_mlstatkit"),  # version 0.1.91, `Delong_test`
    [
        (SCORES, (0.7249312897250881, 0.8736624602749119)),
        (SCORES // 20, (0.7226244855034383, 0.8642505144965618)),
    ],
    ids=["few ties", "many ties"],
)
def test_delong_agrees_with_another_implementation(scores, from_mlstatkit):
    assert auc_interval(Y, scores, 0.05, method="delong") == pytest.approx(from_mlstatkit, rel=1e-9)


@given(st.integers(0, 1000), st.integers(2, 50))
def test_both_intervals_are_centred_on_scikit_learns_auc(seed, levels):
    scores = np.random.default_rng(seed).integers(levels, size=len(Y))
    for method in ("delong", "hoeffding"):
        low, high = auc_interval(pd.Series(Y), list(scores), 0.05, method=method)
        assert (low + high) / 2 == pytest.approx(roc_auc_score(Y, scores))
    assert (high - low) / 2 == pytest.approx(np.sqrt(np.log(40) / (2 * 40)))


def test_a_perfect_ranking_never_gets_an_interval_of_no_width():
    assert auc_interval(Y, Y, 0.05, method="hoeffding") == pytest.approx((0.785265, 1))
    # kl(0, r) is −ln(1 − r), so the KL bound has a closed form.
    assert auc_interval(Y, Y, 0.05, method="kl") == pytest.approx((0.025 ** (1 / 40), 1))
    low, high = auc_interval(Y, Y, 0.05, method="delong")
    assert 0.025 ** (1 / 40) < low < 0.97 and high == 1


@given(st.integers(0, 1000), st.floats(0, 4))
def test_the_kl_interval_is_inside_hoeffdings(seed, distance):
    scores = distance * Y + np.random.default_rng(seed).normal(size=len(Y))
    low, high = auc_interval(Y, scores, 0.05, method="kl")
    lowest, highest = auc_interval(Y, scores, 0.05, method="hoeffding")
    assert lowest <= low < roc_auc_score(Y, scores) <= high <= highest


@pytest.mark.parametrize("positives", [5, 20])
def test_delong_still_covers_a_strong_model_with_few_positives(positives):
    rng, y, truth = np.random.default_rng(0), positives > ROWS, norm.cdf(3 / 2**0.5)
    sets = 3 * y + rng.normal(size=(200, len(y)))
    low, high = np.transpose([auc_interval(y, scores, 0.05, method="delong") for scores in sets])
    assert np.mean((low <= truth) & (truth <= high)) >= 0.92


@pytest.mark.parametrize(
    ("y", "scores", "cause"),
    [
        ([1, 1, 1], [1, 2, 3], r"found \[1\]"),
        ([1, 2, 2], [1, 2, 3], r"found \[1, 2\]"),
        ([0, 1, 1], [1, 2], "y 3, scores 2"),
        ([0, 1], [[0.2, 0.8], [0.6, 0.4]], r"scores .*\(2, 2\)"),
        ([0, 1], [0.5, np.nan], "scores"),
    ],
)
def test_bad_rows_are_refused_with_their_cause(y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        auc_interval(y, scores, 0.05, method="hoeffding")


def test_a_rate_is_not_taken_for_a_count():
    with pytest.raises(ValueError, match="fp"):
        f1_interval(30, 0.1, 5, 0.05)
