import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from scipy.stats import binom, binomtest

from coursekit import (
    hoeffding_epsilon,
    kl_upper_bound,
    required_test_size,
    risk_interval,
    risk_upper_bound,
)
from coursekit.common.language import speaking

deltas = st.floats(1e-9, 0.5)
results = st.integers(1, 3000).flatmap(lambda m: st.tuples(st.integers(0, m), st.just(m)))


def test_known_sizes_and_margins():
    assert required_test_size(0.01, 0.05) == 14_979
    assert required_test_size(0.01, 0.05, two_sided=True) == 18_445
    margins = hoeffding_epsilon([100, 1000, 50_000], 0.05)
    assert margins == pytest.approx([0.122387, 0.038702, 0.005473], abs=5e-7)
    assert hoeffding_epsilon(100, 0.05, loss_range=4) == pytest.approx(4 * 0.122387, abs=2e-6)


def test_known_failure_rates():
    errors = np.arange(1001)
    fails = risk_upper_bound(errors, 1000, 0.05, method="hoeffding") < 0.5
    rate = binom.pmf(errors, 1000, 0.5) @ fails
    assert rate == pytest.approx(0.007426, abs=5e-7)
    assert 1 - (1 - rate) ** 100 == pytest.approx(0.525454, abs=5e-7)


@pytest.mark.parametrize("method, bound", [("binomial", 0.029513), ("hoeffding", 0.122387)])
def test_known_bounds_after_no_error(method, bound):
    assert risk_upper_bound(0, 100, 0.05, method=method) == pytest.approx(bound, abs=5e-7)


@pytest.mark.parametrize("method, coverage", [("wilson", 0.9206), ("clopper_pearson", 0.9816)])
def test_known_coverage(method, coverage):
    errors = np.arange(101)
    low, high = risk_interval(errors, 100, 0.05, method=method)
    covered = (low <= 0.01) & (high >= 0.01)
    assert binom.pmf(errors, 100, 0.01) @ covered == pytest.approx(coverage, abs=5e-5)


@given(st.integers(1, 10**9), deltas, st.floats(0.01, 100), st.booleans())
def test_size_is_the_least_even_when_the_formula_lands_on_a_whole_number(m, delta, width, two):
    options = {"loss_range": width, "two_sided": two}
    epsilon = hoeffding_epsilon(m, delta, **options)
    assert required_test_size(epsilon, delta, **options) == m
    assert required_test_size(np.nextafter(epsilon, 0), delta, **options) == m + 1


@given(results, st.floats(1e-4, 0.5))
def test_intervals_equal_scipys(result, delta):
    for ours, theirs in [("wilson", "wilson"), ("clopper_pearson", "exact")]:
        expected = binomtest(*result).proportion_ci(1 - delta, theirs)
        assert risk_interval(*result, delta, method=ours) == pytest.approx(expected, abs=1e-9)


@given(results, deltas)
def test_binomial_bound_inverts_the_tail_and_beats_hoeffding(result, delta):
    errors, m = result
    bound = risk_upper_bound(errors, m, delta, method="binomial")
    assert bound <= risk_upper_bound(errors, m, delta, method="hoeffding") <= 1
    if errors == m:
        assert bound == 1
    else:
        assert binom.cdf(errors, m, bound + 1e-12) <= delta <= binom.cdf(errors, m, bound - 1e-12)


def test_hoeffding_interval_is_two_sided_and_capped():
    epsilon = (np.log(40) / 200) ** 0.5
    low, high = risk_interval([0, 50, 100], 100, 0.05, method="hoeffding")
    assert low == pytest.approx([0, 0.5 - epsilon, 1 - epsilon])
    assert high == pytest.approx([epsilon, 0.5 + epsilon, 1])


def test_numbers_give_numbers_and_arrays_broadcast():
    assert type(hoeffding_epsilon(np.int64(100), 0.05)) is float
    assert type(required_test_size(0.1, 0.05)) is int
    assert required_test_size([[0.1], [0.01]], pd.Series([0.05, 0.1, 0.2])).shape == (2, 3)
    assert hoeffding_epsilon(np.uint8(200), 0.05) == hoeffding_epsilon(2e2, 0.05)
    assert risk_interval(0.07 * 100, 100, 0.05, method="wilson") == risk_interval(
        7, 100, 0.05, method="wilson"
    )


@pytest.mark.parametrize(
    "call, quoted",
    [
        (lambda: hoeffding_epsilon(100, 95), "got 95. For 95 % confidence, use delta=0.05"),
        (lambda: hoeffding_epsilon(100, [0.1, 0]), "got 0.0"),
        (lambda: hoeffding_epsilon(100, 1), "got 1"),
        (lambda: hoeffding_epsilon(100, np.nan), "got nan"),
        (lambda: hoeffding_epsilon(0, 0.05), "m_test.*got 0"),
        (lambda: hoeffding_epsilon(0.05, 0.05), "m_test.*got 0.05"),
        (lambda: hoeffding_epsilon("100", 0.05), "got '100'"),
        (lambda: hoeffding_epsilon(100, 0.05, loss_range=-1), "loss_range.*got -1"),
        (lambda: hoeffding_epsilon(100, 0.05, loss_range=(1, 5)), r"loss_range.*got \(1, 5\)"),
        (lambda: hoeffding_epsilon([1, 2], [0.1, 0.2, 0.3]), r"m_test \(2,\), delta \(3,\)"),
        (lambda: required_test_size(0, 0.05), "epsilon.*got 0"),
        (lambda: required_test_size(1e-12, 0.05), "epsilon=1e-12"),
        (lambda: risk_upper_bound(0.1, 100, 0.05, method="binomial"), "number of mistakes.*0.1"),
        (lambda: risk_upper_bound(100, 3, 0.05, method="binomial"), "errors=100"),
        (lambda: risk_upper_bound(1, 10.5, 0.05, method="binomial"), "got 10.5"),
        (lambda: risk_interval(1, 10, 0.05, method="wald"), "\"wilson\".*got 'wald'"),
    ],
)
def test_bad_input_is_quoted(call, quoted):
    with pytest.raises((ValueError, TypeError), match=quoted):
        call()


def test_errors_speak_french():
    with speaking("fr"), pytest.raises(ValueError, match="reçu 95"):
        hoeffding_epsilon(100, 95)


def test_hoeffding_loads_no_heavy_library():
    code = (
        "import sys, coursekit; coursekit.hoeffding_epsilon(100, 0.05);"
        "sys.exit(bool({'scipy', 'sklearn', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_kl_bound_has_its_known_values():
    assert kl_upper_bound([0.10, 0.02], 50, 0.05) == pytest.approx([0.2338, 0.1096], abs=5e-5)
    assert kl_upper_bound(0, 100, 0.05) == pytest.approx(1 - 0.05 ** (1 / 100))
    assert kl_upper_bound(4, 50, 0.05, loss_range=40) == pytest.approx(40 * 0.2338, abs=2e-3)
    assert kl_upper_bound(1, 50, 0.05) == 1
    with pytest.raises(ValueError, match="between 0 and loss_range; got 4"):
        kl_upper_bound(4, 50, 0.05)


@given(st.integers(1, 5000), st.floats(0, 1), st.floats(1e-9, 0.5))
def test_the_kl_bound_lies_between_the_binomial_bound_and_hoeffdings(m, share, delta):
    errors = round(share * m)
    binomial, hoeffding = (
        risk_upper_bound(errors, m, delta, method=method) for method in ("binomial", "hoeffding")
    )
    assert binomial - 1e-12 <= kl_upper_bound(errors / m, m, delta) <= hoeffding + 1e-12


@pytest.mark.parametrize("delta", [1e-20, 1e-29, 1e-100, 1e-200, 1e-300])
@pytest.mark.parametrize(("errors", "m"), [(0, 1000), (3, 1000), (10, 10**5), (400, 10**4)])
def test_the_binomial_bound_holds_far_in_the_tail(errors, m, delta):
    bound = risk_upper_bound(errors, m, delta, method="binomial")
    log_tail = logsumexp(binom.logpmf(np.arange(errors + 1), m, bound))
    assert log_tail == pytest.approx(np.log(delta), rel=1e-8)


@pytest.mark.parametrize(
    "bound",
    [
        lambda delta: risk_upper_bound(20, 1000, delta, method="binomial"),
        lambda delta: risk_interval(20, 1000, delta, method="wilson")[1],
        lambda delta: hoeffding_epsilon(1000, delta),
        lambda delta: required_test_size(0.01, delta),
        lambda delta: kl_upper_bound(0.02, 1000, delta),
    ],
)
def test_a_confidence_level_is_not_taken_for_delta_but_a_curve_may_pass_it(bound):
    with pytest.raises(ValueError, match=r"Did you mean delta=0\.05\?"):
        bound(0.95)
    at_5, at_50, at_95 = bound([0.05, 0.5, 0.95])
    assert at_5 > at_50 > at_95 and at_50 == pytest.approx(bound(0.5))


@pytest.mark.parametrize("function", [risk_upper_bound, risk_interval])
def test_the_binomial_method_has_both_its_names_everywhere(function):
    binomial = function(3, 50, 0.05, method="binomial")
    assert binomial == function(3, 50, 0.05, method="clopper_pearson")
    assert binomial != function(3, 50, 0.05, method="hoeffding")
