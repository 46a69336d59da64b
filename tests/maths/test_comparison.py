import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

from coursekit import LinearGaussian, corrected_t_test
from coursekit.comparison import least_squares_errors


def test_three_splits_by_hand():
    # Differences 1, 2, 3 give t² = 4 / (1/3 + 1/2); with 2 degrees of freedom p = 1 − t/√(2 + t²).
    p = corrected_t_test([3, 5, 7], (2, 3, 4), test_share=1 / 3)
    assert type(p) is float and p == pytest.approx(1 - (4.8 / 6.8) ** 0.5)


@given(st.integers(0, 1000), st.integers(2, 60), st.floats(0.01, 0.9))
def test_it_is_the_paired_t_test_with_a_wider_standard_error(seed, splits, share):
    a, b = np.random.default_rng(seed).random((2, 3, splits))
    t = stats.ttest_rel(a, b, axis=1).statistic / np.sqrt(1 + splits * share / (1 - share))
    expected = 2 * stats.t.sf(abs(t), splits - 1)
    assert corrected_t_test(a, b, test_share=share) == pytest.approx(expected)
    assert corrected_t_test(1e-20 * b, 1e-20 * a, test_share=share) == pytest.approx(expected)


def test_it_is_exact_for_gaussian_differences_whose_correlation_is_the_test_share():
    rng, share, sets = np.random.default_rng(0), 0.2, 20_000
    gaps = share**0.5 * rng.normal(size=(sets, 1)) + (1 - share) ** 0.5 * rng.normal(size=(sets, 9))
    p = corrected_t_test(gaps, 0 * gaps, test_share=share)
    assert np.mean(p < 0.05) == pytest.approx(0.05, abs=4 * (0.05 * 0.95 / sets) ** 0.5)


@pytest.mark.filterwarnings("error")
def test_errors_with_no_spread():
    assert corrected_t_test([0, 0], [0, 0], test_share=0.5) == 1
    assert corrected_t_test([0.1 + 0.2] * 5, [0.3] * 5, test_share=0.2) == 1
    for a, b in [([1, 1, 1], [0, 0, 0]), ([0.3, 0.2], [0.2, 0.1])]:
        with pytest.raises(ValueError, match="on every split"):
            corrected_t_test(a, b, test_share=0.2)
    table = corrected_t_test([[1, 1, 1], [3, 5, 7]], [[0, 0, 0], [2, 3, 4]], test_share=1 / 3)
    assert np.isnan(table[0]) and table[1] == pytest.approx(1 - (4.8 / 6.8) ** 0.5)


def test_unsigned_counts_do_not_wrap_around():
    a, b = np.array([[2, 3, 4], [3, 5, 7]], dtype=np.uint8)
    assert corrected_t_test(a, b, test_share=1 / 3) == pytest.approx(1 - (4.8 / 6.8) ** 0.5)


@pytest.mark.parametrize(
    ("a", "b", "share", "message"),
    [
        ([1, 2, 3], [1, 2], 0.1, r"\(3,\) and \(2,\)"),
        ([1, 2], [[1], [2]], 0.1, r"\(2,\) and \(2, 1\)"),
        (0.3, 0.2, 0.1, "fold_risks"),
        ([1], [2], 0.1, "at least 2"),
        ([1, np.nan], [1, 2], 0.1, "errors_a .* got nan"),
        ([1, 2], [2, 4], 10, "got 10. For 10 folds"),
        ([1, 2], [2, 4], 0, "got 0"),
    ],
)
def test_bad_input_is_quoted(a, b, share, message):
    with pytest.raises(ValueError, match=message):
        corrected_t_test(a, b, test_share=share)


def test_stacked_least_squares_equals_refitting_even_on_repeated_rows():
    Xs, ys = LinearGaussian(3, 1).draw(np.random.default_rng(0), (4, 20))
    splits = [(np.arange(15), np.arange(15, 20)), (np.arange(20) % 8, np.arange(8, 20))]
    for X, y, found in zip(Xs, ys, least_squares_errors(Xs, ys, splits), strict=True):
        scoring = "neg_mean_squared_error"
        assert -found == pytest.approx(
            cross_val_score(LinearRegression(), X, y, cv=splits, scoring=scoring)
        )
    with pytest.raises(ValueError, match="3 distinct rows"):
        least_squares_errors(Xs, ys, [(np.arange(20) % 3, np.arange(3, 20))])
    with pytest.raises(ValueError, match=r"got \(20, 3\)"):
        least_squares_errors(Xs[0], ys[0], splits)
