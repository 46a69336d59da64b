"""A Series or a DataFrame is compared by label, shown with its labels, and allowed as a case."""

import numpy as np
import pandas as pd
import pytest
from judging_kit import SHEET, Student, kernel, marking, released

from coursekit.grading import storage
from coursekit.questions import function, value
from coursekit.questions.attempt import try_value
from coursekit.questions.checking import check
from coursekit.questions.verdict import Key, judge

RATES = pd.Series({"north": 0.1, "south": 0.3})
TABLE = pd.DataFrame({"size": [10, 30], "rate": [0.1, 0.3]}, index=["north", "south"])
BY_SIZE = pd.Series({1.0: 4, 2.0: 3})
BY_PAIR = pd.Series({("a", 1.0): 4, ("b", 2.5): 3})
BY_DAY = pd.Series([4, 3], pd.to_datetime(["2020-01-02", "2020-01-03"]))


def checked(solution, answer, **options):
    return check(answer, value(**options)(lambda: solution).rules([()]))


@pytest.mark.parametrize(
    ("solution", "answer", "is_right"),
    [
        (RATES, RATES[::-1], True),
        (RATES, RATES.set_axis(["south", "north"]), False),
        (RATES, RATES[:1], False),
        (RATES, {"south": 0.3, "north": 0.1}, True),
        (RATES.to_dict(), RATES[::-1], True),
        (RATES, [0.1, 0.3], True),
        (RATES, [0.3, 0.1], False),
        (TABLE, TABLE.iloc[::-1, ::-1], True),
        (TABLE, TABLE.set_axis(["rate", "size"], axis="columns"), False),
        (TABLE, TABLE.set_axis(["south", "north"]), False),
        (TABLE, TABLE.assign(size=[10.000001, 30]), False),
        (TABLE, TABLE.T, False),
        ([RATES, 1], (RATES[::-1], 1), True),
        (pd.Series([1, 2], [3, 4]), pd.Series([2, 1], [4.0, 3.0]), True),
        (pd.Series([1, 2], ["a", "a"]), pd.Series([9, 2], ["a", "a"]), False),
        (pd.Series([1, None], dtype="Int64"), pd.Series([1, np.nan]), True),
        (TABLE.stack(), TABLE.stack()[::-1], True),
        (0.1, RATES[:1], True),
        (BY_SIZE, BY_SIZE.to_dict(), True),
        (BY_SIZE.to_dict(), BY_SIZE, True),
        (BY_SIZE.to_dict(), {2: 3, 1: 4}, True),
        (BY_SIZE, {1.0: 3, 2.0: 4}, False),
        (BY_SIZE, {1.0: 4, "1": 4, 2.0: 3}, False),
        (BY_PAIR, BY_PAIR.to_dict(), True),
        (BY_DAY, BY_DAY.to_dict(), True),
        (TABLE, TABLE.reset_index(drop=True), True),
        (TABLE, TABLE[::-1].reset_index(drop=True), False),
        (TABLE.reset_index(drop=True), TABLE, True),
        (pd.Series([3, 4], [1, 0]), pd.Series([4, 3]), True),
        (pd.Series([3, 4], [1, 0]), pd.Series([3, 4]), True),
        (pd.Series([3, 4], [1, 0]), pd.Series([3, 4], [0, 1]), False),
        (RATES, TABLE[["rate"]][::-1], True),
        (RATES, TABLE[["rate"]].set_axis(["south", "north"]), False),
        (pd.Series([3, 4], [False, True]), pd.Series([4, 3], [1, 0]), True),
        (pd.Series([3, 4], [False, True]), pd.Series([3, 4], [1, 0]), False),
    ],
)
def test_labels_count_and_their_order_does_not(solution, answer, is_right):
    assert (checked(solution, answer)[0].status == "right") == is_right


def test_parts_and_mistakes_go_by_label():
    parts = {"north": 0.25, "south": 0.75}
    assert checked(RATES, pd.Series({"south": 0.3, "north": 9}), parts=parts)[0].share == 0.75
    question = value()(lambda: RATES)
    question.mistake("The accuracy.")(lambda: 1 - RATES)
    assert check((1 - RATES)[::-1], question.rules([()]))[0].detail == "The accuracy."


def test_a_stored_key_of_bare_lists_still_goes_by_position():
    for key, table in [([0.1, 0.3], RATES), ([[10.0, 0.1], [30.0, 0.3]], TABLE)]:
        stored = Key([key], [], 1e-6)
        assert judge(stored, try_value(table), [()]).status == "right"
        assert judge(stored, try_value(table[::-1]), [()]).status == "wrong"


def test_a_view_still_receives_lists():
    assert checked([0.1, 0.3], RATES[::-1], view=sorted)[0].status == "right"


@pytest.mark.parametrize("options", [{"view": list}, {"parts": [0.25, 0.75]}])
@pytest.mark.parametrize("table", [RATES, TABLE], ids=["Series", "DataFrame"])
def test_a_view_and_listed_parts_take_the_labels_in_the_solutions_order(table, options):
    reordered = table[::-1] if table.ndim == 1 else table.iloc[::-1, ::-1]
    assert checked(table, reordered, **options)[0].share == 1
    assert checked(table, table.to_numpy(), **options)[0].share == 1
    assert checked(table, table.set_axis(["south", "north"]), **options)[0].share == 0


def test_a_stored_key_with_a_view_still_goes_by_position():
    stored = Key([[0.3, 0.1]], [], 1e-6)
    assert judge(stored, try_value(RATES[::-1]), [()], view=list).status == "right"
    assert judge(stored, try_value(RATES), [()], view=list).status == "wrong"


def test_the_check_shows_the_labels():
    question = function(cases=lambda rng: [])(lambda table: table["rate"])
    _, said = check(lambda table: table["size"], question.rules([(TABLE,)]))
    assert "DataFrame({'size': {'north': 10, 'south': 30}, 'rate': {" in said
    assert "returned: Series({'north': 10, 'south': 30})" in said
    assert "expected: Series({'north': 0.1, 'south': 0.3})" in said


@pytest.mark.parametrize(
    "table",
    [
        RATES,
        TABLE.rename_axis("region"),
        TABLE.stack(),
        TABLE[:0],
        pd.DataFrame(
            {
                "when": pd.to_datetime(["2020-01-02", None]),
                "kind": pd.Categorical(["b", None], ["b", "a"], ordered=True),
                "name": ["x", None],
                "count": pd.array([1, None], "Int64"),
                "rate": [np.nan, 0.5],
                "flag": [True, False],
            }
        ),
    ],
)
def test_a_table_is_stored_with_its_labels_and_types(table):
    equal = pd.testing.assert_series_equal if table.ndim == 1 else pd.testing.assert_frame_equal
    equal(storage.loads(storage.dumps(table)), table)


def test_a_table_as_a_given_is_refused_with_advice():
    with pytest.raises(ValueError, match="Give a dict"):
        value()(largest).code(case=[RATES])


def largest(rates):
    return rates.max()


RATES_BY_REGION = """
# %% tags=["answer"]
def rates(table):
    return ...

# %% tags=["key"]
import pandas as pd

def tables(rng):
    return [(pd.DataFrame({"region": list("abcabc"), "loss": rng.random(6)}),)]

@function(examples=[(pd.DataFrame({"region": ["a", "b"], "loss": [1.0, 1.0]}),)], cases=tables)
def rates(table):
    return table.groupby("region")["loss"].mean()
"""


def test_a_sheet_with_tables_from_release_to_verdict(tmp_path):
    frozen = released(tmp_path, SHEET + RATES_BY_REGION)
    right = "def rates(table):\n    means = table.groupby('region').loss.mean()\n    return means"
    with kernel() as client, marking(frozen, tmp_path) as mark:
        student = Student(frozen, client)
        for ending, share in [("[::-1]", 1), (".set_axis(means.index[::-1])", 0)]:
            student.solve("rates", right + ending)
            answer = mark(student.saved()).answers["rates"]
            assert student.passed("rates") and answer.share == share
    assert answer.evidence.returned.startswith("Series({'c': ")
