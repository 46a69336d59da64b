import re
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, entropy
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

from coursekit import NoisyThreshold
from coursekit.figures.own_data import gaps, nearest_neighbour_project
from coursekit.project import clipped, conclude, doubts, folds, looks, prepare, set_aside, validate
from coursekit.project.splits import require_disjoint

pytestmark = pytest.mark.filterwarnings("error")


def sample(rows=200, seed=0, **columns):
    rng = np.random.default_rng(seed)
    x = rng.random(rows)
    label = np.where((x > 0.5) != (rng.random(rows) < 0.2), "yes", "no")
    return pd.DataFrame({"x": x, "y": label, **columns})


def threshold(X):
    return np.where(X["x"] > 0.5, "yes", "no")


def kl(q, r):
    return entropy([q, 1 - q], [r, 1 - r])


def marks(rows=200):
    return sample(rows).assign(y=np.random.default_rng(1).uniform(2, 18, rows))


def test_identifiers_gaps_and_dates():
    table = sample(
        40,
        row=np.arange(40)[::-1],
        PassengerId=np.arange(40) * 37,
        name=[f"Student {i}" for i in range(40)],
        patient_age=np.arange(40) % 9,
        humid=[np.inf, 1.5] * 20,
        day=pd.date_range("1970-01-01", periods=40),
    )
    table.loc[0, "y"] = None
    study = prepare(table, "Y")
    assert list(study.X)[:4] == ["x", "patient_age", "humid", "day"]
    assert list(study.X.iloc[0, 3:]) == [1, 1, 4, 0]  # Friday 2 January 1970, at midnight
    assert study.X["humid"].isna().sum() == 19
    assert set(study.y) == {"yes", "no"} and len(study) == 39
    assert "row, PassengerId, name" in repr(study) and "missing value of “y”: 1" in repr(study)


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
        (marks(), {"target_range": (0, 20), "task": "classification"}, "one of them to None"),
        (sample(y=[*map(str, range(19)), "abs"] * 10), {}, "'abs'.*task="),
        (sample(y=[*map(str, range(19)), "12/20"] * 10), {"target_range": (0, 20)}, "'12/20'"),
        (sample(), {"relabel": {"oui": "yes"}}, "'oui', which the target does not hold"),
        (sample(), {"rows_are": "grouped"}, "name in group"),
        (sample(g=np.arange(200) // 4), {"rows_are": "independent", "group": "g"}, "contradicts"),
        (sample(), {"keep": "x", "ignore": "x"}, "both keep and ignore"),
        (sample(), {"answers": True}, "is a dictionary"),
        (sample(), {"answers": {"copies": "no"}}, "True for yes or False for no.*'no'"),
        (sample(), {"answers": {"group: shop": False}}, "'group: shop', which is not a question"),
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
    cases = sample(100, z=[np.nan, 1.5] * 50, w=np.random.default_rng(1).random(100))
    table = pd.concat([cases, cases]).assign(id=np.arange(200))
    training, test = set_aside(prepare(table, "y"))
    conclusion = conclude(threshold, training, test)
    assert conclusion.bound is None and "seen a duplicate" in conclusion.paragraph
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
    looks._looks.clear()
    assert "at most 100%" in conclude(lambda X: opposite, training, test).paragraph


def test_groups_count_once_each():
    table = sample(820, shop=np.repeat(np.arange(40), np.arange(1, 41)))
    training, test = set_aside(prepare(table, "y", group="shop"))
    held_out = table.loc[test.X.index]
    error = (held_out["y"] != threshold(held_out)).groupby(held_out["shop"]).mean().mean()
    conclusion = conclude(threshold, training, test)
    assert 10 * kl(error, conclusion.bound) == pytest.approx(np.log(20))
    assert error < conclusion.bound < error + np.sqrt(np.log(20) / (2 * 10))


def test_a_known_range_gives_the_kl_bound_with_clipping():
    training, test = set_aside(prepare(marks(2000), "y", target_range=(0, 20)))
    conclusion = conclude(lambda X: np.full(len(X), 99.0), training, test)
    error = np.mean((test.y - 20) ** 2)
    assert 500 * kl(error / 400, conclusion.bound / 400) == pytest.approx(np.log(20))
    assert conclusion.bound > error and "clip them whenever" in conclusion.paragraph
    assert "no better" in conclusion.paragraph


@pytest.mark.parametrize(
    ("table", "options", "checked", "reason"),
    [
        (sample(t=np.arange(200)), {"time": "t"}, True, "ordered in time"),
        (sample(), {"rows_are": "ordered"}, True, "last 50 rows"),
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


def test_names_decide_nothing_and_any_column_can_be_kept():
    surfaces = np.random.default_rng(0).choice(np.arange(20, 62), 40, replace=False)
    table = sample(40, student=["Yes", "No"] * 20, id=surfaces, n=np.arange(40))
    assert list(prepare(table, "y").X) == ["x", "student", "id"]
    assert list(prepare(table, "y", keep="n").X) == ["x", "student", "id", "n"]


def test_labels_are_listed_and_merged_only_on_request():
    table = sample(y=["O", "o", "N", "N", "?"] * 40)
    study = prepare(table, "y")
    assert set(study.y) == {"O", "o", "N"}
    for said in ("N (80)", "'O', 'o' differ only by case", "missing target: '?'", "“y”: 40"):
        assert said in repr(study)
    merged = prepare(table, "y", relabel={"o": "O"})
    assert set(merged.y) == {"O", "N"} and "o → O" in repr(merged)


def test_a_range_means_regression():
    assert prepare(sample(y=[1, 2, 3, 4] * 50), "y", target_range=(0, 5)).task == "regression"
    study = prepare(sample(y=["12,5", "8", "abs", "15"] * 50), "y", target_range=(0, 20))
    assert set(study.y) == {12.5, 8, 15} and study.target_range == (0, 20) and "abs" in repr(study)


def test_the_paragraph_tells_all():
    table = sample(town=["A", "B", "C", "D"] * 50, bill=1.0)
    table.loc[:29, "y"] = None
    table.attrs["file"] = "visits.csv"
    study = prepare(table, "y", rows_are="independent", ignore="bill")
    paragraph = conclude(threshold, *set_aside(study)).paragraph
    told = ("visits.csv", "declared independent", "request: bill", "“y”: 30", "mix of town")
    assert all(part in paragraph for part in (*told, "only about rows where it is known"))


def test_the_choice_measures_as_the_test_does():
    table = marks(820).assign(shop=np.repeat(np.arange(40), np.arange(1, 41)))
    table["y"] = np.clip(60 * table["x"] - 20, 0, 20)
    training, test = set_aside(prepare(table, "y", group="shop", target_range=(0, 20)))
    X, y, losses = training.X, training.y, np.empty(len(training))
    for fitted, out in folds(training):
        predicted = LinearRegression().fit(X.iloc[fitted], y[fitted]).predict(X.iloc[out])
        losses[out] = (np.clip(predicted, 0, 20) - y[out]) ** 2
    by_shop = pd.Series(losses, X.index).groupby(table["shop"]).mean()
    model = clipped(LinearRegression(), (0, 20))
    assert validate(model, training).risk == pytest.approx(by_shop.mean())
    kept = pd.Series((model.fit(X, y).predict(test.X) - test.y) ** 2, test.X.index)
    assert conclude(model, training, test).test_error == pytest.approx(
        kept.groupby(table["shop"]).mean().mean()
    )


def test_a_regression_gets_an_approximate_error_bar():
    training, test = set_aside(prepare(marks(2000), "y"))
    conclusion = conclude(lambda X: np.full(len(X), 10.0), training, test)
    losses, estimate = (test.y - 10) ** 2, conclusion.estimate
    margin = 1.96 * losses.std() / np.sqrt(500)
    assert conclusion.bound is None and not estimate.guaranteed
    assert estimate.value**2 == pytest.approx(losses.mean())
    assert estimate.high**2 - estimate.low**2 == pytest.approx(2 * margin, rel=0.1)
    assert str(estimate) in conclusion.paragraph and "no guaranteed bound" in conclusion.paragraph


def test_the_mean_over_groups_and_the_mean_over_rows_are_told_apart():
    table = sample(820, shop=np.repeat(np.arange(40), np.arange(1, 41)))
    training, test = set_aside(prepare(table, "y", group="shop"))
    conclusion = conclude(threshold, training, test)
    assert conclusion.estimate.value == pytest.approx(np.mean(threshold(test.X) == test.y))
    assert conclusion.estimate.value != pytest.approx(1 - conclusion.test_error)
    by_group, by_row = conclusion.paragraph.split("those that follow give each row the same weight")
    assert "at most" in by_group and str(conclusion.estimate) in by_row and "10 groups" in by_row


@given(st.integers(0, 50), st.integers(0, 50), st.sampled_from([None, "shop"]))
def test_only_a_test_set_apart_from_the_training_set_is_accepted(seed, other, group):
    study = prepare(sample(40, shop=np.arange(40) // 4), "y", group=group)
    training, test = set_aside(study, seed=seed)[0], set_aside(study, seed=other)[1]
    shared = len(set(training.X["x"]) & set(test.X["x"]))
    with pytest.raises(ValueError, match=rf"\({shared}\)") if shared else nullcontext():
        require_disjoint(training, test)


def test_overlaps_are_refused_before_the_test_is_spent():
    table = sample(shop=np.arange(200) % 20)
    with pytest.raises(ValueError, match=r"rows that are also in the training set \(20\)"):
        conclude(threshold, prepare(table[:120], "y"), prepare(table[100:], "y"))
    by_shop = prepare(table, "y", group="shop")
    first = np.arange(200) < 150
    with pytest.raises(ValueError, match=r"groups of 'shop'.*\(20\)"):
        conclude(threshold, by_shop.rows(first), by_shop.rows(~first))
    assert not looks._looks
    assert conclude(threshold, prepare(table[:100], "y"), prepare(table[100:], "y")).bound


@pytest.mark.parametrize("in_index", [False, True])
def test_a_group_can_take_two_columns(in_index):
    table = sample(school=np.repeat(list("ABCDE"), 40), pupil=np.arange(200) // 4 % 10)
    table = table.set_index(["school", "pupil"]) if in_index else table
    study = prepare(table, "y", group=["school", "pupil"])
    assert np.array_equal(study.units, np.arange(200) // 4) and list(study.X) == ["x"]
    assert "“school + pupil”" in conclude(threshold, *set_aside(study)).paragraph


def test_classes_that_differ_by_case_get_a_paragraph_with_no_code():
    study = prepare(sample(y=["BB", "Bb", "bb", "bb"] * 50), "y")
    paragraph = conclude(lambda X: np.full(len(X), "bb"), *set_aside(study)).paragraph
    assert "relabel=" in repr(study) and "differ only" in paragraph and "=" not in paragraph


def test_different_people_are_not_dropped_as_copies():
    rng = np.random.default_rng(0)
    deck = rng.integers(3, size=600)
    table = pd.DataFrame(
        {"n": range(600), "deck": deck, "fare": 8.5 * 3**deck, "age": rng.integers(1, 70, 600)}
    ).assign(y=rng.random(600) < 0.4)
    named = table.assign(name=[f"n{i}" for i in range(600)])
    assert len(prepare(named, "y", ignore="name", drop_copies=True)) == 600
    distinct = table.drop_duplicates(["deck", "age", "y"])
    assert set(prepare(table, "y", drop_copies=True).X.index) >= set(distinct.index)
    coarse = prepare(table.drop(columns="fare"), "y", drop_copies=True)
    assert len(coarse) == 600 and "Rows kept" in repr(coarse)


def test_another_target_is_another_test(tmp_path):
    table = sample(z=np.random.default_rng(5).random(200) < 0.5)
    assert look(table, record=tmp_path / "tested.jsonl").looks == 1
    looks._looks.clear()
    other = set_aside(prepare(table, "z"))
    conclusion = conclude(
        lambda X: np.full(len(X), "True"), *other, record=tmp_path / "tested.jsonl"
    )
    assert conclusion.looks == 1 and conclusion.bound


def look(table, cut=0.5, seed=0, record=None, **options):
    training, test = set_aside(prepare(table, "y", **options), seed=seed)
    return conclude(lambda X: np.where(X["x"] > cut, "yes", "no"), training, test, record=record)


@pytest.mark.parametrize(
    "again",
    [
        lambda table: look(table, cut=0.7),
        lambda table: look(table, seed=1),
        lambda table: look(table.drop(columns="z"), cut=0.7),
        lambda table: look(table.assign(z=table["z"] ** 2), cut=0.7),
        lambda table: look(table[5:]),
        lambda table: look(table[::-1]),
    ],
)
def test_a_second_look_is_counted_and_gets_no_bound(again):
    table = sample(z=np.random.default_rng(5).random(200))
    first = look(table)
    assert first.bound and "tested once" in first.paragraph and look(table) == first
    second = again(table)
    assert second.looks == 2 and second.bound is None and "tested once" not in second.paragraph
    assert "2 different tests" in second.paragraph and look(table).bound is None
    assert look(sample(seed=1, z=np.random.default_rng(6).random(200))).bound


def test_tables_with_one_design_are_not_one_table():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(
            {"n": range(200), "x": rng.integers(2, size=200), "y": ["yes", "no"] * 100}
        )
        assert look(table, cut=seed / 5).looks == 1


def test_a_record_outlives_the_kernel(tmp_path):
    record = tmp_path / "tested.jsonl"
    for cut, count in ((0.5, 1), (0.5, 1), (0.7, 2)):
        looks._looks.clear()
        assert look(sample(), cut, record=record).looks == count
    assert len(record.read_text().splitlines()) == 2
    record.write_text("notes of mine")
    with pytest.raises(ValueError, match="Line 1"):
        look(sample(), record=record)
    assert record.read_text() == "notes of mine"
    with pytest.warns(UserWarning, match="cannot be written"):
        look(sample(), record=tmp_path / "absent" / "tested.jsonl")


def test_a_record_of_format_1_is_read(tmp_path):
    stored = (Path(__file__).parent / "stored" / "2" / "tested.jsonl").read_bytes()
    (tmp_path / "tested.jsonl").write_bytes(stored)
    assert look(sample(), cut=0.7, record=tmp_path / "tested.jsonl").looks == 2


@pytest.mark.parametrize("share", [0.0005, 0.12, 0.9])
def test_the_picture_of_gaps_is_as_dark_as_the_column_is_empty(share):
    empty = np.random.default_rng(0).random(8000) < share
    (stripe,) = gaps(pd.DataFrame({"x": np.where(empty, np.nan, 1)})).panels[0].marks[0].grid
    assert stripe.any() and stripe.mean() == pytest.approx(empty.mean(), abs=1 / 400)


def test_the_explorer_runs_the_real_nearest_neighbour():
    problem = NoisyThreshold(flip=0.2)
    X, y = problem.sample(150, seed=3)
    X, y = np.vstack([X[100:120], X]), np.concatenate([y[100:120], y])
    model = KNeighborsClassifier(1).fit(X[60:], y[60:])
    expected = np.sum(model.predict(X[:60]) != y[:60]), problem.risk(model)
    assert nearest_neighbour_project(problem, X, y, 60) == pytest.approx(expected)
