"""Answers that would be right but for their form, and those that only look so."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging_kit import SHEET, Student, kernel, marking, released

from coursekit.grading.items import Draw
from coursekit.questions.attempt import try_value
from coursekit.questions.verdict import Key
from coursetools.grading.mark.judging.findings import NearMiss
from coursetools.grading.mark.judging.forms import form_of
from coursetools.grading.mark.judging.near_misses import NearMisses
from coursetools.grading.mark.judging.versions import Judge
from coursetools.grading.release.handout import handout
from coursetools.grading.release.record import COMMON
from coursetools.grading.run import jobs
from coursetools.grading.run.printed import Printed

MORE = """
# %% tags=["support"]
def on_a_range(answer, m):
    return answer(range(m))

def in_any_order(result, m):
    return sorted(result)

# %% tags=["answer"]
def ends(xs):
    return ...

# %% tags=["key"]
@function(
    examples=[(4,)], cases=some, call=on_a_range, view=in_any_order, forbidden=["statistics.mean"]
)
def ends(xs):
    return [1 / len(xs), sum(xs) / len(xs)]

# %% tags=["answer"]
size = ...

# %% tags=["key"]
@value(givens=lambda rng: {"m": 5757, "k": 3})
def size(m, k):
    return m * k // 3

# %% tags=["answer"]
count = ...

# %% tags=["key"]
@value(givens=lambda rng: {"n": int(rng.integers(100, 200))})
def count(n):
    return 7 * n

# %% tags=["answer"]
share = ...

# %% tags=["key"]
@value(givens=lambda rng: {"p": 0.125, "q": 1})
def share(p, q):
    return p * q

# %% tags=["answer"]
percent = ...

# %% tags=["key"]
@value()
def percent():
    return 200 / 7 ** 0.5
"""
WIDTH, GAP, ENDS = "m ** -0.5", "2 / 7 ** 0.5", "[sum(xs) / len(xs), 1 / len(xs)]"
MEAN = "[__import__('statistics').mean(xs), 1 / len(xs)]"


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    return released(tmp_path_factory.mktemp("sheet"), SHEET + MORE)


@pytest.fixture(scope="module")
def mark(frozen, tmp_path_factory):
    with marking(frozen, tmp_path_factory.mktemp("marking"), time_limit=1) as mark:
        yield mark


@pytest.fixture
def answered(frozen, mark):
    return lambda **answers: mark(handout(frozen, COMMON, answers))


def kinds(result):
    return {name: one.near_miss.kind for name, one in result.answers.items() if one.near_miss}


@pytest.mark.parametrize(
    ("name", "code", "kind"),
    [
        ("width", f"def width(m): print({WIDTH})", "printed"),
        ("width", f"def width(m): return print('95% width =', {WIDTH})", "printed"),
        ("width", f"def width(m): print(f'Question 1: {{{WIDTH}:.4f}}.')", "printed"),
        ("width", f"def my_width(m): print(f'{{{WIDTH}:.2%}}')", "printed"),
        ("width", "def root(m): return m ** 0.5\nw = lambda m: 1 / root(m)\nw(4)", "other_name"),
        ("width", f"def width(m): return round({WIDTH}, 4)", "rounded"),
        ("width", f"def width(m): return f'{{{WIDTH}:.3g}}'", "rounded"),
        ("width", f"def width(m): return round(100 * {WIDTH}, 2)", "percent"),
        ("width", f"def width(m): return f'{{{WIDTH}:.6f}}'", "quoted"),
        ("width", f"def width(m): return round({WIDTH}, 3)", "rounded"),
        ("width", f"def width(m): return round({WIDTH}, 2)", None),
        ("width", f"def width(m): print({WIDTH} / 100)", None),
        ("width", f"def width(m): print('1 -', {WIDTH})", None),
        ("width", "def width(m): print(1 / m)", None),
        ("width", f"def width(m): print(1 / m); print({WIDTH})", None),
        ("width", f"def one(m): return 1 / m\ndef two(m): return {WIDTH}", None),
        ("width", f"def one(m): return {WIDTH}\ndef two(m): return 2 * one(m)", None),
        ("width", f"def width(m): return 0\ndef other(m): return {WIDTH}", None),
        ("width", f"def bound(m): return {WIDTH}", None),
        ("ends", f"import numpy\ndef ends(xs): print(numpy.array({ENDS}))", "printed"),
        ("ends", f"def ends(xs): print(','.join(map(str, {ENDS})))", "printed"),
        ("ends", f"def ends(xs): print(' '.join(map(str, {ENDS})))", "printed"),
        ("ends", f"def other(xs): return {ENDS}", "other_name"),
        ("ends", f"def ends(xs): return [round(x, 6) for x in {ENDS}]", "rounded"),
        ("ends", f"def ends(xs): print({MEAN})", None),
        ("ends", f"def other(xs): return {MEAN}", None),
        ("gap", f"gap = print({GAP})", "printed"),
        ("gap", f"gap = ...\n{GAP}", "printed"),
        ("gap", f"eps = {GAP}\nprint(f'gap: {{eps:.3f}}')", "printed"),
        ("gap", "root = 7 ** 0.5\neps = 2 / root", "other_name"),
        ("gap", "gap = 0.76", "rounded"),
        ("gap", "gap = 75.6%", "percent"),
        ("gap", "gap = '0,756'", "quoted"),
        ("gap", "gap = 0,756", "quoted"),
        ("gap", "gap = 0,656", None),
        ("gap", "gap = [0, 756]", None),
        ("gap", f"print('gap = 2 *', {GAP})", None),
        ("gap", f"print('gap >', {GAP})", None),
        ("gap", f"print({GAP}, 'so the gap is 0.3')", None),
        ("gap", f"print('Question 3, one-sided gap:', {GAP})", "printed"),
        ("gap", f"print('gap:', 100 * {GAP}, '%')", "printed"),
        ("gap", f"print(100 * {GAP}, '% of errors')", "printed"),
        ("gap", f"print('Gap (%):', 100 * {GAP})", "printed"),
        ("gap", "print('Il vaut 75,59\\u00a0%.')", "printed"),
        ("gap", "print('Il vaut 0,756.')", "printed"),
        ("gap", "print('Il vaut 0,656.')", None),
        ("gap", "print('0, 756')", None),
        ("gap", "print('Il vaut −0,756.')", None),
        ("gap", f"print({GAP}, '%')", None),
        ("gap", f"print({GAP} / 100, '%')", None),
        ("gap", f"print(f'Bound at 95%: {{{GAP}:.4f}}')", "printed"),
        ("gap", f"print('Borne à 95\\u00a0% :', {GAP})", "printed"),
        ("gap", f"print('gap >', 100 * {GAP}, '%')", None),
        ("gap", "gap = 0.8", None),
        ("gap", f"a = 0.5\nb = {GAP}", None),
        ("gap", "for n in range(700, 800): print(n / 1000)", None),
        ("gap", f"eps = {GAP}\nresult = eps / 2", None),
        ("gap", f"eps = {GAP}\ngap = eps /", None),
        ("gap", f"margin = {GAP}", None),  # a name of the sheet
        ("size", "size = '5 757'", "quoted"),
        ("size", "size = 5,757", "quoted"),
        ("size", "print(f'{5757:,} rows')", "printed"),
        ("size", "print(f'{5757:,.1f}')", "printed"),
        ("size", "print('Il en faut 5 757.')", "printed"),
        ("size", "print('5\\n757')", None),
        ("size", "print('5\\t757')", None),
        ("size", "m = 5757\nk = 3\nprint(f'{m:,}')", None),
        ("size", "size = 5800", None),
        ("size", "m = 5757\nk = 3\nresult = m", None),  # a value of the sheet
        ("pick", "answer = 'b'", None),
    ],
)
def test_the_kind_of_near_miss(answered, name, code, kind):
    assert kinds(answered(**{name: code})).get(name) == kind


@pytest.mark.parametrize("shown", ["p", "100 * p", "100 * p, '%'", "f'{p:.1%}'"])
def test_a_given_that_happens_to_be_the_answer_is_none_in_any_form(answered, shown):
    assert kinds(answered(share=f"p = 0.125\nq = 1\nprint({shown})")) == {}
    assert kinds(answered(share="print(100 / 800)")) == {"share": "printed"}


def test_an_answer_may_be_another_one_in_percent(answered):
    result = answered(gap=f"gap = {GAP}", percent="print('In percent, question', 100 * gap)")
    assert kinds(result) == {"percent": "printed"}


def test_a_name_may_serve_twice_and_the_numbers_are_the_students_own(answered, frozen):
    count = frozen.paper(COMMON).starters["count"] + "\neps = 7 * n"
    result = answered(gap=f"eps = {GAP}", count=count)
    assert result.answers["gap"].near_miss == NearMiss("other_name", "eps")
    assert result.answers["count"].near_miss == NearMiss("other_name", "eps")


def test_it_changes_nothing_but_the_code_that_the_teacher_sees(answered, monkeypatch):
    answers = {"width": "def root(m): return m ** 0.5", "gap": "print(2 / root(7))"}
    found = answered(**answers)
    monkeypatch.setattr(NearMisses, "among", lambda *_: {})
    plain = answered(**answers)
    gap, plain_gap = found.answers["gap"], plain.answers["gap"]
    assert gap.evidence.code == "\n\n".join(answers.values())
    assert replace(gap, near_miss=None, evidence=plain_gap.evidence) == plain_gap
    assert replace(found, answers=found.answers | {"gap": plain_gap}) == plain


@pytest.mark.parametrize(
    "body", ["while True: print('1' * 10**6)", "import os; os._exit(1)", "print('1 ' * 10**7)"]
)
def test_a_trial_that_hangs_crashes_or_floods_disturbs_nothing(answered, body):
    result = answered(
        width=f"def a(m): return {WIDTH}\ndef b(m):\n    {body}",
        bound=f"def bound(m): return 3 + {WIDTH}",
        gap=f"print({GAP})",
    )
    assert kinds(result) == {"gap": "printed"}
    assert [result.answers[name].share for name in ("width", "bound", "gap")] == [0, 1, 0]
    assert result.notes == result.cell_errors == []


def test_only_a_blank_with_work_beside_it_costs_a_run_which_gets_no_key(
    answered, frozen, monkeypatch
):
    sent, run_notebook = [], jobs.run_notebook
    monkeypatch.setattr(jobs, "run_notebook", lambda *a: sent.append(a[1]) or run_notebook(*a))
    answered(width="def width(m):\n    pass", gap="gap = None  # print?", twice="twice = 1.5")
    assert len(sent) == 1
    answered(gap="print(1 + 1)")
    assert len(sent) == 3
    assert repr(frozen.paper(COMMON).draws["gap"].key.expected[0]) not in repr(sent)


def test_the_graded_snapshot_counts_and_a_held_answer_has_no_near_miss(frozen, mark):
    with kernel() as client:
        student = Student(frozen, client)
        student.solve("width", f"def width(m): print({WIDTH})")
        student.solve("gap", "gap = 0.76")
        student.solve("twice", "twice = 1.5")
        student.solve("size", "size = 5 757")
    student.answer["gap"].source = "gap = 0.3"
    student.answer["twice"].source = "twice = 4 / 7 ** 0.5"
    result = mark(student.saved())
    assert result.answers["twice"].hold
    assert kinds(result) == {"width": "printed", "gap": "rounded", "size": "quoted"}


def form(results, expected, mistake=None, tolerance=1e-6):
    key = Key(expected, [("No.", mistake)] if mistake else [], tolerance)
    return form_of(results, Judge(None, Draw([()] * len(expected), key), None, []))


def form_printed(right, *items, tolerance=1e-6):
    printed = Printed()
    printed.print(*items)
    return form(try_value(printed.result()).results, [right], tolerance=tolerance)


SPOILINGS = [
    (lambda x: round(x, 4), "rounded"),
    (lambda x: float(f"{x:.4g}"), "rounded"),
    (lambda x: 100 * x, "percent"),
    (lambda x: round(100 * x, 2), "percent"),
    (lambda x: f"{x:.2%}", "percent"),
    (lambda x: f"{x:.6f}", "quoted"),
    (lambda x: repr(x).replace(".", ","), "quoted"),
]
# Their fourth decimal is not 0, and more decimals follow it.
NUMBERS = st.builds(lambda n: n / 1000 + 0.00031416, st.integers(100, 999))


@given(st.lists(NUMBERS, min_size=1, max_size=5), st.floats(1.01, 50), st.booleans())
def test_each_spoiling_of_the_right_numbers_is_found_and_none_of_a_wrong_one(right, off, is_less):
    wrong = [*right[:-1], right[-1] / off if is_less else right[-1] * off]
    for spoil, kind in SPOILINGS:
        assert form([*map(spoil, right)], right) == kind
        assert form([*map(spoil, wrong)], right) is None


def test_a_rounding_must_tell_the_answer_from_a_mistake_a_guess_and_a_special_case():
    assert form([0.76], [0.7559], mistake=[0.7449]) == "rounded"
    assert form([0.76], [0.7559], mistake=[0.7641]) is None
    assert form([76], [0.7559], mistake=[0.7641]) is None
    assert form([35], [34.6], mistake=[35]) is None
    assert form([350], [353.2], mistake=[347]) is None
    assert form([0.1], [0.104]) is None
    assert form([0.123456, 0.457], [0.123456, 0.4567]) is None
    assert form(["0.7559%"], [0.7559]) is None


def test_a_last_digit_of_zero_counts_when_other_cases_show_the_rounding():
    right = [0.0402, 0.0498, 0.0601, 0.0734]
    assert form([0.04, 0.05, 0.06, 0.073], right) == "rounded"
    assert form([0.04, 0.05, 0.06, 0.07], right) is None


def test_a_comma_marks_thousands_only_where_it_cannot_be_a_decimal_point():
    assert form(["12", "1,250"], [12, 1250]) == "quoted"
    assert form(["12", "1,250"], [12.0, 1.25]) == "quoted"
    assert form(["12,5", "1,250"], [12.5, 1250.0]) is None
    assert form(["12.5", "1,250.5"], [12.5, 1250.5]) == "quoted"


@given(st.integers(0, 10**9), st.sampled_from([",", " ", "\u202f"]), st.sampled_from(["", "."]))
def test_a_printed_count_is_read_however_its_thousands_are_marked(count, separator, full_stop):
    line = f"It takes {count:,}{full_stop}".replace(",", separator)
    assert form_printed(count, line, tolerance=0)
    assert form_printed(count + 1, line, tolerance=0) is None


@given(st.lists(st.integers(0, 1200), min_size=2, max_size=4), st.sampled_from([" ", ",", "\t"]))
def test_printed_counts_stay_apart_if_the_key_is_a_list(counts, separator):
    line = separator.join(map(str, counts))
    assert form_printed(counts, line, tolerance=0)
    assert form_printed([*counts[:-1], counts[-1] + 1], line, tolerance=0) is None


@pytest.mark.parametrize(
    ("line", "right", "is_found"),
    [
        ("Test: 93%, train: 88%", 0.88, False),
        ("Test: 95%, train: 88%", 0.88, False),
        ("Précision : 95 % (test), 88 % (entraînement)", 0.88, False),
        ("Train is at 99%, test at 93%", 0.9312, False),
        ("between 90% and 93%", 0.9312, False),
        ("Train: 95%, test: 88%", [0.95, 0.88], True),
        ("Coverage is at 95%", 0.95, True),
        ("Confidence: 95%", 0.95, True),
        ("0.0771 (95% confidence)", 0.0771, True),
        ("Avec 95 % de confiance, le risque vaut 7,71 %", 0.0771, True),
        ("95% CI: [0.053, 0.101]", [0.053, 0.101], True),
        ("IC à 95 % : [0,053 ; 0,101]", [0.053, 0.101], True),
        ("IC 95% : [0.053, 0.101]", [0.053, 0.101], True),
        ("Confidence interval (95%): 0.053, 0.101", [0.053, 0.101], True),
        ("a 7.95% margin", 0.0795, True),
        ("a 7.95% margin", 7.0, False),
        ("Risk at the 5% level: 0.0771", 0.0771, True),
        ("a 5% margin, or 0.0771", 0.0771, False),
    ],
)
def test_a_percentage_is_a_result_unless_words_make_it_a_level(line, right, is_found):
    assert bool(form_printed(right, line)) == is_found


@pytest.mark.parametrize(
    ("before", "after", "is_found"),
    [
        ("risk =", "", True),
        ("errors / m =", "", True),
        ("Question 2 - risk ->", "", True),
        ("Risk (%):", "", True),
        ("la part", "", True),
        ("Risk (0-1 loss) -->", "", True),
        ("5-fold CV error:", "", True),
        ("Erreur sur les 10 plis :", "", True),
        ("Au niveau de confiance 95 % elle vaut", "", True),
        ("risk !=", "", False),
        ("risk = ±", "", False),
        ("risk = –", "", False),
        ("risk >", "", False),
        ("risk <=", "", False),
        ("accuracy = 1 -", "", False),
        ("risk = -", "", False),
        ("risk =", "* m", False),
        ("risk =", "%", False),
        ("risk =", "or 0.3", False),
    ],
)
@given(right=NUMBERS)
def test_a_line_means_the_same_however_it_is_given_to_print(before, after, is_found, right):
    assert bool(form_printed(right, before, right, after)) == is_found
    assert bool(form_printed(right, f"{before} {right} {after}")) == is_found
    pair = [right, right / 2]
    assert bool(form_printed(pair, before, np.array(pair), after)) == is_found


def test_the_teacher_sees_a_percentage_on_one_line(answered):
    assert answered(gap="print(75.59, '%')").answers["gap"].near_miss.found == "'75.59 %'"


def test_only_a_proportion_has_a_percentage():
    assert form([23.45], [0.2345]) == "percent"
    assert form([234.5], [2.345]) is None
    assert form(["234.5%"], [2.345]) is None
    assert form(["2.345%"], [2.345]) is None
    assert form([0.002345], [0.2345]) is None


def test_numbers_are_found_in_dicts_and_tables_and_whole_ones_stay_exact():
    def table(*values):
        return {"$rows": ["1", "2"], "$columns": None, "$values": list(values)}

    right = [{"k": 12, "risks": table(0.123456, 0.654321)}]
    assert form([{"k": 12, "risks": table(0.123, 0.654)}], right) == "rounded"
    assert form([{"k": 12, "risks": table("0.123456", "0.654321")}], right) == "quoted"
    assert form([{"k": 10, "risks": table(0.123, 0.654)}], right) is None
    assert form(["5,757"], [5757]) == "quoted"
    assert form(["5,757"], [5757.0]) == form(["5,757"], [5.757]) == "quoted"
