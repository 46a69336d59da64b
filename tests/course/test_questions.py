import cProfile
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import coursekit
from coursekit import Practice
from coursekit.questions import choice, function, practice, value
from coursekit.questions.practice import assess


def status(question, answer):
    return assess(question, answer)[0].status


@given(st.integers(-(10**9), 10**9))
def test_an_integer_may_come_in_any_form_but_must_be_exact(n):
    question = value()(lambda: n)
    for form in (n, float(n), np.int64(n), np.float64(n), np.array(n), np.array([n]), Fraction(n)):
        assert status(question, form) == "right"
    for form in (n + 1, n - 0.4, str(n), [n, n], float("nan")):
        assert status(question, form) == "wrong"


@given(st.floats(1e-6, 1e6))
def test_three_significant_digits_are_enough_and_two_percent_off_is_not(x):
    question = value()(lambda: x)
    assert status(question, float(f"{x:.3g}")) == "right"
    assert status(question, 1.02 * x) == "wrong"


@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series, iter, lambda r: r])
def test_any_sequence_passes(form):
    question = function(cases=lambda rng: [(3,), (5,)])(lambda n: np.arange(n))
    assert status(question, lambda n: form(range(n))) == "right"


def test_a_choice_in_any_spelling_and_advice_for_a_non_option():
    question = choice("b", wrong={"a": "not a"})
    assert {status(question, answer) for answer in ("b", "B", "(b)", "b. ", ["b"])} == {"right"}
    assert "not a" in assess(question, "A")[1]
    assert "one of" in assess(question, "z")[1]


def test_a_decimal_comma_is_explained():
    assert "decimal point" in assess(value()(lambda: 0.5), (0, 5))[1]


def test_the_library_function_is_caught_under_an_alias_but_a_namesake_is_not():
    def hoeffding_epsilon(m_test, delta):
        return np.sqrt(np.log(1 / delta) / (2 * m_test))

    declare = function(cases=lambda rng: [(9, 0.1)], forbidden=["coursekit.hoeffding_epsilon"])
    question, alias = declare(hoeffding_epsilon), coursekit.hoeffding_epsilon
    assert status(question, hoeffding_epsilon) == "right"
    assert status(question, alias) == status(question, lambda m, d: alias(m, d)) == "forbidden"


def test_an_answer_cannot_spoil_its_cases_and_its_error_stays_text():
    question = function(cases=lambda rng: [(np.array([3, 1, 2]),)] * 2)(lambda x: x[0])

    def sorts_in_place(x):
        first = x[0]
        x.sort()
        return first

    def fails(x):
        raise SystemExit("first\n\n<b>second</b>")

    assert status(question, sorts_in_place) == "right"
    assert "\n    <b>second</b>" in assess(question, fails)[1]


def test_hints_come_in_steps_and_the_solution_on_request(monkeypatch):
    said = []
    monkeypatch.setattr(practice, "show_markdown", said.append)
    exercises = Practice("00_start_here")
    exercises.check("rate", 12)
    exercises.hint("rate")
    exercises.hint("rate")
    exercises.solution("rate")
    assert "percentage" in said[0] and "Hint 1" in said[1] and "Hint 2" not in said[1]
    assert "Hint 2" in said[2] and "rate = 12 / 100" in said[3]
    assert not any("12 / 100" in message for message in said[:3])
    with pytest.raises(ValueError, match='no exercise 0.12.*"rate"'):
        exercises.hint(0.12)


def test_feedback_on_large_arguments_fits_the_page():
    table = np.random.default_rng(0).normal(size=(50, 20))
    question = function(cases=lambda rng: [(table, table[0], 3)])(lambda X, y, k: X.sum())
    message = assess(question, lambda X, y, k: X)[1]
    assert max(map(len, message.splitlines())) < 130 and "    3," in message


def test_a_check_works_under_a_profiler():
    question = function(cases=lambda rng: [(2,)], forbidden=["numpy.mean"])(lambda n: n)
    assert cProfile.Profile().runcall(status, question, lambda n: n) == "right"
