"""Measure each suspect, and turn what stands out into a finding.

Only the training rows are used, so a finding says nothing of the test error.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from coursekit._engine.inputs import Array
from coursekit.common.language import text
from coursekit.project.answers import key_of
from coursekit.project.evidence import (
    FEWEST_ROWS,
    MOST_ROWS,
    Errors,
    forest_error,
    outcomes,
    ranks,
    seen_against_new,
)
from coursekit.project.features import feature_names
from coursekit.project.study import Study
from coursekit.project.suspects import Suspect, has_many_values, suspects

AS_GOOD = 0.8  # a suspect that explains this share of what the best does may be named instead
# An error with one column, where always predicting the average scores 100. It is common for an
# honest column to predict a quantity well, as a diamond's weight predicts its price.
GIVEAWAY = {"classification": 8, "regression": 5}


@dataclass(frozen=True)
class Finding:
    """Something that may flatter a test. It prints as its evidence and its question.

    `seen` and `new` are a quick forest's errors, on a scale where always predicting the average
    scores 100. For a giveaway they are those with that column alone, and with none.
    """

    kind: str  # "group", "time", "order", "copies" or "giveaway"
    about: str  # "column", "index", "order" or "copies"
    columns: tuple[str, ...]  # the columns, or the levels of the index
    seen: float
    new: float

    @property
    def key(self) -> str:
        """The name under which `answers` holds the answer to its question."""
        return key_of(self.kind, self.columns)

    @property
    def evidence(self) -> str:
        name = " + ".join(self.columns)
        return text(f"project.found_{self.kind}", name=name, seen=self.seen, new=self.new)

    def __str__(self) -> str:
        setting = self.columns[0] if len(self.columns) == 1 else list(self.columns)
        question = text(f"project.ask_{self.kind}", name=" + ".join(self.columns), setting=setting)
        return "\n".join([self.evidence, question, text("project.if_not", key=self.key)])


def findings(training: Study) -> list[Finding]:
    """Signs that rows are related, and features that give the target away, answered or not."""
    return list(_findings(training))


@lru_cache(maxsize=1)  # `doubts` and then `conclude` ask for the same
def _findings(training: Study) -> tuple[Finding, ...]:
    related = [] if training.rows_are == "ordered" else _related_rows(_one_row_a_unit(training))
    # A patient's name may well tell their class, and has its question already.
    groups = {name for finding in related for name in finding.columns}
    identifiers = {name for name in groups if has_many_values(training, name)}
    return (*related, *_giveaways(training, but=identifiers))


def _one_row_a_unit(study: Study) -> Study:
    """One row of each declared group, drawn at random: what is left to ask is about the groups."""
    shuffled = np.random.default_rng(0).permutation(len(study))
    chosen = shuffled[np.unique(study.units[shuffled], return_index=True)[1]]
    return study.rows(np.isin(np.arange(len(study)), chosen))


def _related_rows(study: Study) -> list[Finding]:
    """One finding for each cause: once a suspect is named, the others must add something to it."""
    if len(study) < FEWEST_ROWS:
        return []
    X, Y = pd.DataFrame({name: ranks(study.X[name]) for name in study.X}), outcomes(study.y)

    def standing_out(candidates: list[Suspect], named: list[Suspect]) -> dict[Suspect, Errors]:
        measured = {one: _measure(one, named, study, X, Y) for one in candidates}
        return {one: errors for one, errors in measured.items() if errors}

    alone = standing_out(list(suspects(study)), named=[])
    # A row and its copy agree on any two columns, so no pair of columns is then worth a question.
    if any(one.kind == "copies" for one in alone):
        alone = {one: errors for one, errors in alone.items() if len(one.columns) < 2}
    named: list[Suspect] = []
    remaining = alone
    while remaining:
        best = _best_to_name(remaining)
        named.append(best)
        others = [one for one in remaining if (one.kind, one.columns) != (best.kind, best.columns)]
        remaining = standing_out(others, named)
    return [
        Finding(one.kind, _about(one, study), one.columns, alone[one].seen, alone[one].new)
        for one in named
    ]


def _measure(
    suspect: Suspect, named: list[Suspect], study: Study, X: pd.DataFrame, Y: Array
) -> Errors | None:
    """What a suspect adds to those already named, if that is enough."""
    hidden = [feature for name in suspect.hidden for feature in feature_names(name)]
    features = X.drop(columns=hidden, errors="ignore").to_numpy()
    causes = [study.columns[name] for name in suspect.causes]
    causes += [pd.Series(earlier.sets, dtype="category") for earlier in named]
    # A set may shift the target (its level), or change a feature's effect (its slopes). Only the
    # level of another cause is taken out, so its slopes could be put down to this suspect.
    has_other_causes = bool(named) or suspect.causes not in ((), suspect.columns[:1])
    return seen_against_new(
        features,
        Y,
        suspect.sets,
        causes=causes,
        standard=suspect.standard,
        slopes=not has_other_causes,
    )


def _best_to_name(measured: dict[Suspect, Errors]) -> Suspect:
    """The first, in the order of `suspects`, that explains about as much as any."""
    explained = {suspect: errors.gain * errors.rows for suspect, errors in measured.items()}
    enough = AS_GOOD * max(explained.values())
    return next(suspect for suspect in measured if explained[suspect] >= enough)


def _about(suspect: Suspect, study: Study) -> str:
    if not suspect.columns:
        return suspect.kind
    return "index" if set(suspect.columns) <= set(study.index_levels) else "column"


def _giveaways(study: Study, but: set[str]) -> list[Finding]:
    """The columns from which, alone, the forest predicts the target almost without error."""
    rows = np.random.default_rng(0).permutation(len(study))[:MOST_ROWS]
    Y, units = outcomes(study.y[rows]), study.units[rows]
    if Y.var(axis=0).sum() == 0 or len(np.unique(units)) < 2:
        return []
    found = []
    for name in study.columns:
        if name in study.X and name not in but:
            alone = ranks(study.X[name].iloc[rows])[:, None]
            error = forest_error(alone, Y, units, leaf=1)
            if error <= GIVEAWAY[study.task]:
                found.append(Finding("giveaway", "column", (name,), seen=error, new=100))
    return found
