"""Test once, and state the risk with the only guarantee whose assumptions hold, if there is one."""

import re
import textwrap
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor

from coursekit._engine.estimate import Estimate
from coursekit._engine.inputs import Array
from coursekit.bounds import hoeffding_epsilon, kl_upper_bound, risk_upper_bound
from coursekit.common.language import text
from coursekit.evaluation import evaluate
from coursekit.losses import predict, row_losses
from coursekit.project import wording
from coursekit.project.answers import ASKED_OUTRIGHT
from coursekit.project.dependence import Finding
from coursekit.project.looks import count_looks, digest
from coursekit.project.questions import answered_findings, range_doubts
from coursekit.project.splits import require_disjoint
from coursekit.project.study import Study


@dataclass(frozen=True)
class Conclusion:
    test_error: float
    baseline_error: float
    bound: float | None  # None when no guarantee holds
    paragraph: str
    looks: int  # the different tests that this table has had, this one included
    estimate: Estimate | None  # the accuracy or the RMSE over rows, if they can be trusted

    def __repr__(self) -> str:
        # French puts a space before these signs, where a line must not end.
        unbreakable = re.sub(r" (?=[:;%»])|(?<=«) ", "\u00a0", self.paragraph)
        return textwrap.fill(unbreakable, 96, break_on_hyphens=False)


def clipped(estimator: Any, target_range: tuple[float, float] | None) -> Any:
    """The estimator with its predictions held to the range, in the choice, the test and after."""
    if target_range is None:
        return estimator
    clip = partial(np.clip, a_min=target_range[0], a_max=target_range[1])
    return TransformedTargetRegressor(estimator, func=clip, inverse_func=clip, check_inverse=False)


def conclude(
    model: Any,
    training: Study,
    test: Study,
    *,
    name: str | None = None,
    delta: float = 0.05,
    doubts_checked: bool = False,
    record: str | PathLike[str] | None = None,
) -> Conclusion:
    """The test error of a model that was chosen and fitted on `training` alone, and what it proves.

    A classifier on independent rows gets the binomial bound. Groups, and a target with a range
    known beforehand, get the KL bound. With or without a bound, `estimate` holds the interval of
    `evaluate`. There is no bound and no interval for rows ordered in time, while a finding has no
    answer, after any "yes", or once the table has served for a different test. Tests are counted
    for as long as Python runs, and in the file `record` if one is named.
    """
    hoeffding_epsilon(1, delta)  # refuses a bad delta even if no bound follows
    require_disjoint(training, test)
    predicted = predict(model, test.X)
    losses = _losses(predicted, test)
    terms = test.terms(losses)
    dummy = DummyClassifier() if test.task == "classification" else DummyRegressor()
    guessed = dummy.fit(training.X, training.y).predict(test.X)
    error, baseline = float(terms.mean()), float(test.terms(_losses(guessed, test)).mean())
    estimate = _estimate(predicted, test, delta)

    look = digest(test.X.index.to_numpy(), losses.astype(np.float32), terms.astype(np.float32))
    looks = count_looks(test.fingerprint, look, record)
    answered = answered_findings(training, doubts_checked)
    obstacles = _obstacles(training, answered, looks)
    no_limit = _why_the_loss_has_no_limit(training, test)
    bound = None if obstacles or no_limit else _bound(terms, test, delta)

    sentences = wording.protocol(name or type(model).__name__, training, test, looks)
    sentences += wording.results(predicted, test, error, baseline)
    if obstacles:
        sentences += [text("project.no_error_bar"), *obstacles]
    else:
        if bound is None:
            sentences += [text("project.no_bound"), *no_limit]
        else:
            sentences += wording.guarantee(bound, baseline, test, delta)
        sentences += wording.error_bar(estimate, test)
    sentences += wording.declarations(training, answered)
    sentences += wording.population(training, test)
    paragraph = " ".join(sentences)
    return Conclusion(error, baseline, bound, paragraph, looks, None if obstacles else estimate)


def _within_range(predicted: Array, test: Study) -> Array:
    return predicted if test.target_range is None else np.clip(predicted, *test.target_range)


def _losses(predicted: Array, test: Study) -> Array:
    loss = "zero_one" if test.task == "classification" else "squared"
    return row_losses(loss, test.y, _within_range(predicted, test))


def _estimate(predicted: Array, test: Study, delta: float) -> Estimate:
    groups = test.units if test.rows_are == "grouped" else None
    if test.task == "regression":
        predicted = _within_range(predicted, test)
        return evaluate(test.y, predicted, metric="rmse", groups=groups, delta=delta)
    # Booleans, since `evaluate` would take the classes BB and Bb for two spellings of one.
    is_right = predicted == test.y
    return evaluate(np.full(len(test), True), is_right, groups=groups, delta=delta)


def _obstacles(training: Study, answered: dict[Finding, bool | None], looks: int) -> list[str]:
    """A sentence for each reason why neither a bound nor an interval can be given."""
    found = [text("project.obstacle_looks")] if looks > 1 else []
    if training.rows_are == "ordered":
        found.append(text("project.obstacle_time"))
    found += [text(f"project.yes_{key}") for key in ASKED_OUTRIGHT if training.answers.get(key)]
    for finding, answer in answered.items():
        if answer is None:
            found += [finding.evidence, text("project.unanswered")]
        elif answer:
            found += [finding.evidence, text("project.confirmed")]
    return found


def _why_the_loss_has_no_limit(training: Study, test: Study) -> list[str]:
    if test.task == "regression" and test.target_range is None:
        return [text("project.obstacle_unbounded")]
    return range_doubts(training, test)


def _bound(terms: Array, test: Study, delta: float) -> float:
    if test.is_binomial:
        return risk_upper_bound(terms.sum(), len(terms), delta, method="binomial")
    return kl_upper_bound(terms.mean(), len(terms), delta, loss_range=test.largest_loss)
