"""A small run of benchmarks/guarantees.py, and what a doubt says."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from simulated_tables import (
    DEPENDENT,
    INDEPENDENT,
    entered_twice,
    frame,
    log,
    passengers,
    plain,
    speakers,
    trial,
)

from coursekit.common.language import speaking
from coursekit.common.sources import NOTEBOOKS
from coursekit.project import conclude, doubts, evidence, prepare, set_aside
from coursekit.project.clocks import rule_turns, wanders
from coursekit.project.evidence import outcomes

pytestmark = pytest.mark.filterwarnings("error")
SETTLED = ("speakers, declared", "twice, copies dropped")


def doubts_on(table, **options):
    return doubts(*set_aside(prepare(table, "y", **options)))


@pytest.mark.parametrize("name", [name for name in DEPENDENT if name not in SETTLED])
def test_dependent_rows_raise_a_doubt(name):
    assert trial(name, seed=0)[0]


def test_independent_or_settled_rows_get_a_true_bound():
    results = [trial(name, seed) for name in (*INDEPENDENT, *SETTLED) for seed in range(2)]
    # At 5 %, more than 5 in 30 has a probability of 0.3 %.
    assert sum(doubted for doubted, _, _ in results) <= 5
    assert sum(not doubted and bound < risk for doubted, bound, risk in results) <= 5


@pytest.mark.parametrize("name", ["mixed, sorted by age", "mixed, by category and class"])
def test_numbering_a_sorted_file_makes_no_clock(name):
    assert sum(trial(name, seed)[0] for seed in range(2, 5)) <= 1


def test_a_doubt_shows_its_evidence_and_nothing_of_the_test_set():
    table = speakers(np.random.default_rng(0), 600, "s{}".format).table
    training, test = set_aside(prepare(table, "y", ignore="k"))
    (doubt,) = doubts(training, test)
    seen, new = map(float, re.findall(r"([\d.]+)%", doubt))
    assert seen < 15 and 35 < new < 65 and "group='k'" in doubt
    assert doubts(training, replace(test, y=np.full(len(test), "a"))) == [doubt]
    with speaking("fr"):
        assert "déjà vues" in doubts(training, test)[0]
    assert not doubts(training, test, checked=True) and not doubts_on(table, group="k")


def test_a_dismissed_doubt_stays_in_the_paragraph():
    training, test = set_aside(prepare(speakers(np.random.default_rng(1), 300).table, "y"))

    def always_a(X):
        return np.full(len(X), "a")

    assert conclude(always_a, training, test).bound is None
    dismissed = conclude(always_a, training, test, doubts_checked=True)
    assert dismissed.bound and re.search("dismissed.*“k”.*on new ones", dismissed.paragraph)


def test_a_wrong_group_settles_nothing():
    table = speakers(np.random.default_rng(2), 400).table.assign(visit=np.arange(400) // 2)
    assert "group='k'" in doubts_on(table, group="visit")[0]


def test_an_ignored_date_is_named():
    table = log(np.random.default_rng(0), 400, "date", shuffle=True).table
    assert "time='k'" in doubts_on(table, ignore="k")[0]


def test_pairs_are_found_in_a_small_table():
    def pairs(seed):
        rng = np.random.default_rng(seed)
        who = rng.integers(75, size=150)
        y = rng.normal(size=75)[who] + 0.4 * rng.normal(size=150) > 0
        return plain(rng, 150).assign(k=rng.choice(10**6, 75, replace=False)[who], y=y)

    assert sum("group='k'" in "".join(doubts_on(pairs(seed))) for seed in range(12)) >= 9


def test_values_that_coincide_by_chance_make_no_groups():
    tables = (plain(np.random.default_rng(seed), 150, width=12) for seed in range(20))
    assert sum(bool(doubts_on(table)) for table in tables) <= 1


def test_rows_that_coincide_by_chance_are_not_dropped():
    X = np.random.default_rng(0).integers(10, size=(500, 5))
    table = frame(X, X[:, 0] > 4)
    assert table.drop(columns="c4").duplicated().any()
    assert len(prepare(table, "y", drop_copies=True)) == 500


def test_only_a_sensor_wanders():
    rng = np.random.default_rng(0)
    when, noise = np.sort(rng.uniform(-1, 1, 300)), rng.normal(size=(300, 20))
    assert all(wanders(walk[:, None], when) for walk in noise.cumsum(axis=0).T)
    assert not wanders(np.sort(noise, axis=0), when)
    for curve in (0 * when, 3 * when, when**2, np.sin(6 * when), (3 * when).round()):
        for size in (0, 0.001, 0.02, 0.3):
            assert not wanders(curve[:, None] + size * noise[:, :3], when)


def test_a_quantity_that_adds_to_the_target_does_not_turn_the_rule():
    X, along = np.random.default_rng(0).normal(size=(2000, 3)), np.linspace(-2, 2, 2000)
    assert not rule_turns(X, outcomes(X[:, 0] + X[:, 1] + 2 * along + 1 > 0))
    assert rule_turns(X, outcomes(X[:, 0] * along > 0))
    assert rule_turns(X, outcomes(X[:, 0] + X[:, 1] * along))


def test_a_bound_names_what_no_doubt_can_tell_from_a_feature():
    rng = np.random.default_rng(0)
    table = plain(rng, 100).assign(k=rng.choice([17, 230, 412, 590, 871], 100))
    conclusion = conclude(lambda X: np.full(len(X), "a"), *set_aside(prepare(table, "y")))
    assert "nothing of a later period" in conclusion.paragraph
    assert conclusion.bound and "same mix of k" in conclusion.paragraph


def test_small_groups_are_found_in_a_large_table():
    table = speakers(np.random.default_rng(0), 20_000, int).table
    assert "group='k'" in doubts_on(table)[0]


def test_near_copies_are_dropped_and_look_alikes_are_kept():
    twice = entered_twice(np.random.default_rng(0), 400).table
    assert "drop_copies=True" in doubts_on(twice)[0]
    study = prepare(twice, "y", drop_copies=True)
    assert len(study) == 200 and "left out: 200" in repr(study)
    study = prepare(passengers(np.random.default_rng(0), 500).table, "y", drop_copies=True)
    assert len(study) == 500 and "Rows kept" in repr(study)


def test_the_penguins_are_sorted_by_species_and_raise_no_doubt():
    table = pd.read_csv(NOTEBOOKS / "data" / "penguins.csv")
    for target in ("sex", "species", "body_mass_g"):
        assert not doubts(*set_aside(prepare(table, target)))


def test_dates_of_birth_are_ruled_out_before_any_forest(monkeypatch):
    monkeypatch.setattr(evidence, "_held_out", lambda *_: pytest.fail("a forest was fitted"))
    rng = np.random.default_rng(0)
    born = pd.Timestamp("1980") + pd.to_timedelta(rng.integers(9000, size=400), unit="D")
    assert not doubts_on(plain(rng, 400).assign(born=born))
