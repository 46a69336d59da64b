import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom
from sklearn.neighbors import KNeighborsClassifier

from coursekit import NoisyThreshold
from coursekit.figures.own_data import nearest_neighbour_project
from coursekit.project import conclude, doubts, folds, has_twin, prepare, set_aside

pytestmark = pytest.mark.filterwarnings("error")


def sample(rows=200, seed=0, **columns):
    rng = np.random.default_rng(seed)
    x = rng.random(rows)
    label = np.where((x > 0.5) != (rng.random(rows) < 0.2), "yes", "no")
    return pd.DataFrame({"x": x, "y": label, **columns})


def threshold(X):
    return np.where(X["x"] > 0.5, "yes", "no")


def marks(rows=200):
    return sample(rows).assign(y=np.random.default_rng(1).uniform(2, 18, rows))


def test_identifiers_gaps_dates_and_spellings():
    table = sample(
        40,
        row=np.arange(40)[::-1],
        PassengerId=np.arange(40) * 37,
        name=[f"Student {i}" for i in range(40)],
        patient_age=np.arange(40) % 9,
        humid=[np.inf, 1.5] * 20,
        day=pd.date_range("1970-01-01", periods=40),
    )
    table.loc[0, "y"], table.loc[1, "y"] = None, "YES"
    study = prepare(table, "Y")
    assert list(study.X)[:4] == ["x", "patient_age", "humid", "day"]
    assert list(study.X.iloc[0, 3:]) == [1, 1, 4, 0]  # Friday 2 January 1970, at midnight
    assert study.X["humid"].isna().sum() == 19
    assert set(study.y) == {"yes", "no"} and len(study) == 39
    assert "row, PassengerId, name" in repr(study) and "missing value in y: 1" in repr(study)


@pytest.mark.parametrize(
    ("values", "task"),
    [([0, 1, 2], "classification"), ([0.5, 1, 2], "regression"), (range(11), "regression")],
)
def test_the_target_decides_the_task(values, task):
    assert prepare(sample().assign(y=np.resize(values, 200)), "y").task == task


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (sample(), {"group": "shop"}, r"no column 'shop'.*\['x', 'y'\]"),
        (sample(), {"time": "y"}, "is the target"),
        (sample(), {"ignore": "x"}, "No column is left"),
        (sample(), {"task": "regression"}, "needs numbers"),
        (sample(10), {}, "rows: 10"),
        (sample(y=None), {"drop_copies": True}, "rows: 0"),
        (sample(y="same"), {}, "same value"),
        (sample(y=[f"{i} or so" for i in range(200)]), {}, "200 different labels"),
        (sample(t=["spring", "autumn"] * 100), {"time": "t"}, "'spring'"),
        (sample(g=[1, 2] * 100), {"group": "g"}, "'g': 2"),
        (marks(), {"target_range": (0, 10)}, "outside target_range"),
        (marks(), {"target_range": 20}, "got 20"),
    ],
)
def test_bad_settings_are_explained(table, options, message):
    with pytest.raises(ValueError, match=message):
        prepare(table, "y", **options)


@given(st.integers(3, 60), st.integers(0, 99), st.sampled_from(["group", "time"]))
def test_no_split_cuts_a_unit_or_learns_from_the_future(distinct, seed, role):
    unit = np.random.default_rng(seed).permutation(120) % distinct
    training, test = set_aside(prepare(marks(120).assign(u=unit), "y", **{role: "u"}), seed=seed)
    assert sorted([*training.X.index, *test.X.index]) == list(range(120))
    rows = training.X.index
    pairs = [(rows, test.X.index), *((rows[a], rows[b]) for a, b in folds(training))]
    for fitted, held_out in pairs:
        assert not set(unit[fitted]) & set(unit[held_out])
        assert role == "group" or unit[fitted].max() < unit[held_out].min()
    assert role == "time" or sorted(np.concatenate([b for _, b in pairs[1:]])) == list(rows)


def test_a_fold_is_never_fitted_on_one_class():
    table = sample(t=np.arange(200))
    table.loc[:60, "y"] = "no"
    training, _ = set_aside(prepare(table, "y", time="t"))
    assert [len(fitted) for fitted, _ in folds(training)] == [75, 100, 125]


def test_copies_are_found_despite_new_identifiers_and_gaps():
    table = pd.concat([sample(100, z=[np.nan, 1.5] * 50)] * 2).assign(id=np.arange(200))
    training, test = set_aside(prepare(table, "y"))
    expected = test.X["x"].isin(training.X["x"])
    assert expected.any() and list(has_twin(test, training)) == list(expected)
    conclusion = conclude(threshold, training, test)
    assert conclusion.bound is None and f"training row: {expected.sum()}." in conclusion.paragraph
    assert conclude(threshold, training, test, doubts_checked=True).bound
    cleaned = prepare(table, "y", drop_copies=True)
    assert len(cleaned) == 100 and not doubts(*set_aside(cleaned))


def test_independent_rows_get_the_binomial_bound_rounded_up():
    training, test = set_aside(prepare(sample(), "y"))
    conclusion = conclude(threshold, training, test, delta=0.1)
    mistakes = np.sum(threshold(test.X) != test.y)
    assert conclusion.test_error == mistakes / 50
    assert conclusion.baseline_error == np.mean(test.y != pd.Series(training.y).mode()[0])
    assert binom.cdf(mistakes, 50, conclusion.bound) == pytest.approx(0.1)
    stated = re.search(r"With 90% confidence, its risk is at most ([\d.]+)%", conclusion.paragraph)
    assert float(stated[1]) == np.ceil(100 * conclusion.bound)


@pytest.mark.parametrize(("rows", "digits"), [(200, r"\d\d%"), (4000, r"\d\d\.\d%")])
def test_a_small_test_set_gets_fewer_digits(rows, digits):
    training, test = set_aside(prepare(sample(rows), "y"))
    assert re.search(f"is {digits}, against", conclude(threshold, training, test).paragraph)


def test_rates_of_zero_and_one_can_be_written():
    training, test = set_aside(prepare(sample(), "y"))
    opposite = np.where(test.y == "yes", "no", "yes")
    assert "is 0%, against" in conclude(lambda X: test.y, training, test).paragraph
    assert "at most 100%" in conclude(lambda X: opposite, training, test).paragraph


def test_groups_count_once_each():
    table = sample(820, shop=np.repeat(np.arange(40), np.arange(1, 41)))
    training, test = set_aside(prepare(table, "y", group="shop"))
    held_out = table.loc[test.X.index]
    error = (held_out["y"] != threshold(held_out)).groupby(held_out["shop"]).mean().mean()
    conclusion = conclude(threshold, training, test)
    assert conclusion.bound == pytest.approx(error + np.sqrt(np.log(20) / (2 * 10)))


def test_a_known_range_gives_equation_7_2_with_clipping():
    training, test = set_aside(prepare(marks(2000), "y", target_range=(0, 20)))
    conclusion = conclude(lambda X: np.full(len(X), 99.0), training, test)
    error = np.mean((test.y - 20) ** 2)
    assert conclusion.bound == pytest.approx(error + 4 * 10**2 * np.sqrt(np.log(20) / 1000))
    assert "no better" in conclusion.paragraph


@pytest.mark.parametrize(
    ("table", "options", "checked", "reason"),
    [
        (sample(t=np.arange(200)), {"time": "t"}, True, "ordered in time"),
        (sample(patient_id=np.arange(200) // 4), {}, True, "group='patient_id'"),
        (sample(day=pd.date_range("2024", periods=200)), {}, False, "time='day'"),
        (sample(year=1800 + np.arange(200)), {}, False, "time='year'"),
        (marks(), {}, True, "no limit"),
        (marks(), {"target_range": (0, marks()["y"].max())}, True, "read from the sample"),
    ],
)
def test_no_guarantee_without_its_assumptions(table, options, checked, reason):
    training, test = set_aside(prepare(table, "y", **options))
    model = threshold if test.task == "classification" else lambda X: X["x"]
    conclusion = conclude(model, training, test, doubts_checked=checked)
    assert conclusion.bound is None
    assert reason in conclusion.paragraph and "at most" not in conclusion.paragraph


def test_the_explorer_runs_the_real_nearest_neighbour():
    problem = NoisyThreshold(flip=0.2)
    X, y = problem.sample(150, seed=3)
    X, y = np.vstack([X[100:120], X]), np.concatenate([y[100:120], y])
    model = KNeighborsClassifier(1).fit(X[60:], y[60:])
    expected = np.sum(model.predict(X[:60]) != y[:60]), problem.risk(model)
    assert nearest_neighbour_project(problem, X, y, 60) == pytest.approx(expected)
