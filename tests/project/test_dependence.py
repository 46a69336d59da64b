"""A small run of benchmarks/guarantees.py, what a finding says, and what each answer does."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from simulated_tables import KINDS, dates, frame, members, normal, shuffled

from coursekit.common.language import speaking
from coursekit.common.outline import NOTEBOOKS
from coursekit.project import conclude, doubts, findings, prepare, set_aside
from coursekit.project.answers import ASKED_OUTRIGHT

pytestmark = pytest.mark.filterwarnings("error")
trial = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "guarantees.py"))["trial"]


def found_in(table, **options):
    return findings(set_aside(prepare(table, "y", **options))[0])


def keys_in(table, **options):
    return [finding.key for finding in found_in(table, **options)]


def patients(count=60, each=6):
    rng, who = np.random.default_rng(0), np.repeat(np.arange(count), each)
    table = members(rng, who, alike=True, task="two classes")
    age, income = rng.integers(18, 80, count)[who], rng.integers(900, 1000, count)[who]
    return shuffled(rng, table.assign(age=age, income=income, k=[f"p{one}" for one in who]))


def plain(rows=300, task="two classes"):
    rng = np.random.default_rng(0)
    return frame(rng, normal(rng, rows), task=task)


def always_a(X):
    return np.full(len(X), "a")


def test_dependent_tables_get_their_question_and_few_others_get_one():
    trials = [
        trial(kind, np.random.default_rng([0, *name.encode()])) for name, kind in KINDS.items()
    ]
    dependent, asked, right = np.transpose(trials)
    assert right[dependent].mean() >= 0.9
    # At 10 %, more than 3 in 14 has a probability of 4 %.
    assert asked[~dependent].sum() <= 3


def test_the_two_errors_are_those_of_a_random_effect():
    """A row is its group's level plus as much noise, and no feature tells anything."""
    rng, who = np.random.default_rng(0), np.repeat(np.arange(100), 20)
    y = rng.normal(size=100)[who] + rng.normal(size=2000)
    table = pd.DataFrame({"x": np.zeros(2000), "k": who, "y": y})
    (finding,) = found_in(shuffled(rng, table), ignore="k")
    # The mean of 14 relatives is the level plus a noise of variance 1/14.
    assert finding.new == pytest.approx(100, abs=3)
    assert finding.seen == pytest.approx(100 - 50 / (1 + 1 / 14), abs=7)


def test_a_finding_shows_its_evidence_and_nothing_of_the_test_set():
    training, test = set_aside(prepare(patients(), "y"))
    (finding,) = findings(training)
    assert (finding.kind, finding.about, finding.columns) == ("group", "column", ("k",))
    (doubt,) = doubts(training, replace(test, y=np.full(len(test), "a")))
    for said in (f"{finding.seen:.0f} on", f"{finding.new:.0f} on new", "group='k'", "'group: k'"):
        assert said in doubt
    with speaking("fr"):
        assert "déjà vues" in doubts(training, test)[0]


def test_no_measurement_is_proposed_once_the_group_is_declared():
    assert not found_in(patients(), group="k")


def test_a_wrong_group_settles_nothing():
    assert "group: k" in keys_in(patients(60, 12).assign(visit=np.arange(720) // 2), group="visit")


@pytest.mark.parametrize(("name", "column"), [("k", "k"), (None, "index")])
def test_a_group_in_the_index_is_found_and_can_be_declared(name, column):
    table = patients().set_index("k").rename_axis(name)
    (finding,) = found_in(table)
    assert (finding.about, finding.columns) == ("index", (column,))
    assert len(set(prepare(table, "y", group=column).units)) == 60


@pytest.mark.parametrize(
    "written",
    [
        lambda days: days.tz_localize("Europe/Paris"),
        lambda days: days.strftime("%Y-%m-%d"),
        lambda days: days.strftime("%Y%m%d").astype(int),
        lambda days: days.to_period("D"),
        lambda days: days.date,
    ],
)
def test_a_date_is_found_and_can_be_declared_however_it_is_written(written):
    rng = np.random.default_rng(0)
    days = dates(rng, 300)
    table = frame(rng, normal(rng, 300), (days.year.to_numpy() - 2022) * 2.0, task="two classes")
    table["k"] = written(days)
    assert keys_in(table, ignore="k") == ["time: k"]
    training, test = set_aside(prepare(table, "y", time="k"))
    assert days[training.X.index].max() < days[test.X.index].min()


def test_small_groups_and_near_copies_are_found_in_a_large_table():
    assert keys_in(patients(5000, 3)) == ["group: k"]
    table = plain(8000)
    assert keys_in(pd.concat([table, table.assign(c0=table["c0"] + 0.01)], ignore_index=True)) == [
        "copies"
    ]


def test_the_penguins_are_sorted_by_species_and_raise_no_question():
    table = pd.read_csv(NOTEBOOKS / "data" / "penguins.csv")
    for target in ("sex", "species", "body_mass_g"):
        assert not doubts(*set_aside(prepare(table, target)))


@pytest.mark.parametrize(
    ("task", "leak", "options"),
    [
        ("number", lambda y: 120 * np.exp(y), {}),
        ("number", lambda y: -y, {"rows_are": "ordered"}),
        ("two classes", lambda y: y.map({"a": "paid", "b": "unpaid"}), {}),
        ("two classes", lambda y: np.where(y == "a", np.nan, np.arange(len(y)) / 7), {}),
    ],
)
def test_a_column_that_gives_the_target_away(task, leak, options):
    table = plain(task=task)
    table["bill"] = leak(table["y"])
    assert keys_in(table, **options) == ["giveaway: bill"]
    assert not keys_in(table, ignore="bill", **options)


@pytest.mark.parametrize("answer", [None, False, True])
def test_each_finding_is_answered_separately(answer):
    rng = np.random.default_rng(0)
    who, town = rng.integers(60, size=600), rng.integers(10, size=600)
    levels = rng.normal(size=60)[who] + rng.normal(size=10)[town]
    table = frame(rng, normal(rng, 600), 1.5 * levels, task="two classes", k=who, town=town)
    answers = {"group: town": False, "group: k": answer}
    assert set(keys_in(table)) == set(answers)
    training, test = set_aside(prepare(table, "y", answers=answers))
    assert len(doubts(training, test)) == (answer is None)
    conclusion = conclude(always_a, training, test)
    assert (conclusion.bound is not None) == (conclusion.estimate is not None) == (answer is False)
    said = {None: "not been answered", False: "no new value of “k”", True: "author confirmed"}
    assert said[answer] in conclusion.paragraph and "=" not in conclusion.paragraph
    assert (
        "nobody verified, that the model will meet no new value of “town”" in conclusion.paragraph
    )
    assert bool(conclude(always_a, training, test, doubts_checked=True).bound) == (not answer)


@settings(max_examples=15)
@given(st.dictionaries(st.sampled_from(ASKED_OUTRIGHT), st.sampled_from([None, False, True])))
def test_the_paragraph_says_what_was_declared_and_what_was_assumed(answers):
    conclusion = conclude(always_a, *set_aside(prepare(plain(40), "y", answers=answers)))
    given_answers = [answers.get(key) for key in ASKED_OUTRIGHT]
    assert (conclusion.bound is None) == (True in given_answers)
    assert ("which was not verified" in conclusion.paragraph) == (False in given_answers)
    assert ("neither declared nor verified" in conclusion.paragraph) == (None in given_answers)


COLUMNS = {
    "gaps only": lambda rng, rows: np.full(rows, np.nan),
    "constant": lambda rng, rows: np.ones(rows),
    "infinite": lambda rng, rows: rng.choice([np.inf, *range(12)], rows),
    "nullable": lambda rng, rows: pd.array(rng.choice([None, *range(9)], rows), "Int64"),
    "flags": lambda rng, rows: pd.array(rng.choice([None, True, False], rows), "boolean"),
    "category": lambda rng, rows: pd.Categorical(rng.choice([None, *"abcdefg"], rows)),
    "mixed": lambda rng, rows: rng.choice(np.array(["2024-13", 2, 2.5, None], object), rows),
    "dates": lambda rng, rows: dates(rng, rows).where(rng.random(rows) < 0.7),
    "one date": lambda rng, rows: dates(rng, 1).repeat(rows),
    "durations": lambda rng, rows: pd.to_timedelta(rng.integers(9, size=rows), unit="h"),
}


@settings(max_examples=25)
@given(st.lists(st.sampled_from(list(COLUMNS)), unique=True), st.integers(20, 60), st.booleans())
def test_odd_columns_in_the_table_or_its_index_break_nothing(names, rows, in_index):
    rng = np.random.default_rng(rows)
    table = plain(rows).assign(**{name: COLUMNS[name](rng, rows) for name in names})
    table = table.set_index(names) if names and in_index else table
    assert all(0 <= finding.seen < finding.new for finding in found_in(table))
    assert conclude(always_a, *set_aside(prepare(table, "y"))).paragraph


def eight_values(name="k", marks_the_features=False, own_slopes=False):
    rng = np.random.default_rng(0)
    which, X = rng.integers(8, size=800), normal(rng, 800)
    effect = 2 * rng.normal(size=8)[which] * (X[:, 1] if own_slopes else 1)
    X = X + marks_the_features * 2 * rng.normal(size=(8, X.shape[1]))[which]
    return frame(rng, X, effect, task="number", **{name: np.array(list("ABCDEFGH"))[which]})


def test_a_category_that_matters_gets_a_question_only_if_it_may_be_a_group():
    assert keys_in(eight_values("colour")) == []
    assert keys_in(eight_values("Store_ID")) == ["group: Store_ID"]
    assert keys_in(eight_values(), ignore="k") == ["group: k"]
    assert keys_in(eight_values(marks_the_features=True)) == ["group: k"]


def test_labels_that_differ_only_by_a_number_are_no_plain_category():
    table = eight_values()
    position = table["k"].map("ABCDEFGH".index)
    assert keys_in(table.assign(k=position.map("07{}K".format))) == ["group: k"]
    assert keys_in(table.assign(k=position.map("{0}0 to {0}9".format))) == []


@pytest.mark.parametrize(("name", "is_asked"), [("JobRole", 0), ("soil_type", 0), ("job_id", 1)])
def test_the_name_tells_whether_numbers_are_the_codes_of_a_category(name, is_asked):
    table = eight_values(name)
    table[name] = table[name].map("ABCDEFGH".index)
    assert keys_in(table) == [f"group: {name}"] * is_asked


def test_a_date_of_birth_is_no_clock_but_may_tell_people_apart():
    rng = np.random.default_rng(0)
    days = pd.Timestamp("1950") + pd.to_timedelta(rng.choice(20_000, 300, False), unit="D")
    table = frame(rng, normal(rng, 300), (days.year.to_numpy() - 1977) / 8, task="number")
    assert keys_in(table.assign(k=days.astype(str))) == ["time: k"]
    assert keys_in(table.assign(birth_date=days.astype(str))) == []
    who = np.repeat(np.arange(60), 6)
    visits = members(rng, who, task="number").assign(dob=days[who])
    assert keys_in(shuffled(rng, visits)) == ["group: dob"]


def test_a_customers_number_is_named_and_not_the_income_that_goes_with_it():
    rng, who = np.random.default_rng(0), np.repeat(np.arange(80), 5)
    income, number = rng.integers(200, 900, 80), rng.permutation(80)
    table = members(rng, who, task="number").assign(income=income[who], k=number[who])
    assert keys_in(shuffled(rng, table)) == ["group: k"]


def test_numbered_people_with_rules_of_their_own_are_found():
    table = eight_values(own_slopes=True)
    assert keys_in(table.assign(k=table["k"].map("ABCDEFGH".index))) == ["group: k"]


def test_a_giveaway_with_many_labels_is_still_asked_about():
    table = plain(task="number")
    table["grade"] = pd.qcut(table["y"], 7, labels=list("GFEDCBA")).astype(str)
    table["y"] = table["grade"].isin(list("ABC"))
    assert "giveaway: grade" in keys_in(table)


def test_an_oversampled_class_is_not_also_put_down_to_a_measurement():
    rng, table = np.random.default_rng(0), plain(600)
    table["income"] = rng.lognormal(10.5, 0.5, 600).round(-2)
    copies = table[table["y"] == "a"][:80].sample(400, replace=True, random_state=0)
    assert keys_in(shuffled(rng, pd.concat([table, copies])).reset_index(drop=True)) == ["copies"]
