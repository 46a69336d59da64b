"""Test once, and state the risk with the only guarantee whose assumptions hold, if there is one."""

import math
import textwrap
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor

from coursekit._engine.inputs import Array
from coursekit.bounds import hoeffding_epsilon, kl_upper_bound, risk_upper_bound
from coursekit.common.language import text
from coursekit.losses import predict, row_losses
from coursekit.project.dependence import dependence, range_doubts
from coursekit.project.features import is_date, is_number, is_sorted
from coursekit.project.groups import FEWEST_GROUPS
from coursekit.project.looks import count_looks, digest
from coursekit.project.study import Study
from coursekit.project.target import listed
from coursekit.project.wording import shown


@dataclass(frozen=True)
class Conclusion:
    test_error: float
    baseline_error: float
    bound: float | None  # None when no guarantee holds
    paragraph: str
    looks: int  # the different tests that this table has had, this one included

    def __repr__(self) -> str:
        return textwrap.fill(self.paragraph, 96, break_on_hyphens=False)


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
    known beforehand, get the KL bound. There is none for rows ordered in time, while `doubts`
    remain, or once the table has served for a different test. Tests are counted for as long as
    Python runs, and in the file `record` if one is named.
    """
    hoeffding_epsilon(1, delta)  # refuses a bad delta even if no bound follows
    predicted = predict(model, test.X)
    losses = _losses(predicted, test)
    terms = test.terms(losses)
    dummy = DummyClassifier() if test.task == "classification" else DummyRegressor()
    guessed = dummy.fit(training.X, training.y).predict(test.X)
    error, baseline = float(terms.mean()), float(test.terms(_losses(guessed, test)).mean())

    look = digest(test.X.index.to_numpy(), losses.astype(np.float32), terms.astype(np.float32))
    looks = count_looks(test.fingerprint, look, record)
    found = dependence(training, test)
    obstacles = _obstacles(test, looks) + range_doubts(training, test)
    if not doubts_checked:
        obstacles += [f"{doubt.finding(training)} {doubt.question()}" for doubt in found]
    bound = None if obstacles else _bound(terms, test, delta)

    sentences = _protocol(name or type(model).__name__, training, test, looks)
    sentences += _results(predicted, test, error, baseline)
    if bound is None:
        sentences += [text("project.no_guarantee"), *obstacles]
    else:
        sentences += _guarantee(bound, baseline, test, delta)
    if doubts_checked:
        sentences += [text("project.dismissed", doubt=doubt.finding(training)) for doubt in found]
    sentences += _population(training, test)
    return Conclusion(error, baseline, bound, " ".join(sentences), looks)


def _losses(predicted: Array, test: Study) -> Array:
    if test.target_range is not None:
        predicted = np.clip(predicted, *test.target_range)
    return row_losses("zero_one" if test.task == "classification" else "squared", test.y, predicted)


def _obstacles(test: Study, looks: int) -> list[str]:
    """A sentence for each reason why no bound can be given."""
    found = [text("project.obstacle_looks")] if looks > 1 else []
    if test.rows_are == "ordered":
        found.append(text("project.obstacle_time"))
    if test.task == "regression" and test.target_range is None:
        found.append(text("project.obstacle_unbounded"))
    return found


def _largest_loss(test: Study) -> float:
    """1 for the 0–1 loss; (2M)² for a target and predictions within M of their range's centre."""
    low, high = test.target_range or (0, 1)
    return (high - low) ** 2


def _is_binomial(test: Study) -> bool:
    return test.task == "classification" and test.rows_are == "independent"


def _bound(terms: Array, test: Study, delta: float) -> float:
    if _is_binomial(test):
        return risk_upper_bound(terms.sum(), len(terms), delta, method="binomial")
    return kl_upper_bound(terms.mean(), len(terms), delta, loss_range=_largest_loss(test))


def _protocol(name: str, training: Study, test: Study, looks: int) -> list[str]:
    sentences = [text("project.file", name=test.file)] if test.file else []
    sentences += test.record
    sentences.append(text("project.fitted", name=name, target=test.target, rows=len(training)))
    by_time = test.rows_are == "ordered" and test.time is not None
    split = {"groups": len(np.unique(test.units)), "group": test.group, "time": test.time}
    once = text("project.once") if looks == 1 else ""
    design = "time" if by_time else test.rows_are
    sentences.append(text(f"project.tested_{design}", rows=len(test), once=once, **split))
    if looks > 1:
        sentences.append(text("project.looks", looks=looks))
    return sentences


def _results(predicted: Array, test: Study, error: float, baseline: float) -> list[str]:
    errors = {"error": shown(error, test), "baseline": shown(baseline, test)}
    sentences = [text(f"project.error_{test.task}", **errors, root=shown(math.sqrt(error), test))]
    if test.target_range is not None:
        low, high = test.target_range
        clips_itself = low <= predicted.min() and predicted.max() <= high
        key = "project.clipped" if clips_itself else "project.clipped_here"
        sentences.append(text(key, low=low, high=high))
    if error >= baseline:
        sentences.append(text("project.no_better"))
    elif error <= baseline / 100:
        sentences.append(text("project.too_good"))
    if test.task == "classification" and baseline < 0.1:
        sentences.append(text("project.rare_classes"))
    return sentences


def _guarantee(bound: float, baseline: float, test: Study, delta: float) -> list[str]:
    method = text("project.binomial" if _is_binomial(test) else "project.kl")
    values = {"confidence": 100 * (1 - delta), "bound": shown(bound, test, up=True)}
    sentences = [text(f"project.guarantee_{test.rows_are}", method=method, **values)]
    if bound >= _largest_loss(test):
        sentences.append(text("project.empty_bound"))
    elif bound >= baseline:
        sentences.append(text("project.weak_bound"))
    sentences.append(text(f"project.assumes_{test.rows_are}"))
    if test.target_range is not None:
        sentences.append(text("project.assumes_range"))
    return sentences


def _population(training: Study, test: Study) -> list[str]:
    """Sentences on what a test on these rows is not about: other times, ranges or kinds."""
    if test.rows_are == "ordered":
        return [] if test.group is None else [text("project.same_groups", group=test.group)]
    sentences, columns = [], training.columns
    values = columns.nunique()
    numbers = [name for name in columns if is_number(columns[name]) and name != test.group]
    quantities = [name for name in numbers if values[name] >= FEWEST_GROUPS]
    in_order = [name for name in quantities if name in training.X and is_sorted(columns[name])]
    spans = [name for name in columns if is_date(columns[name]) or name in in_order]
    if spans:
        sentences.append(text("project.same_span", names=listed(spans)))
    elif quantities:  # in a shuffled file, any of them may be time
        sentences.append(text("project.same_ranges"))

    def names_kinds_of_cases(name: str) -> bool:
        fewest = 3 if name in training.X else FEWEST_GROUPS
        too_many = 2 * FEWEST_GROUPS if name in numbers else len(columns) / 2
        return fewest <= values[name] < too_many

    others = [name for name in columns if name not in (test.group, *spans)]
    kinds = [name for name in others if names_kinds_of_cases(name)]
    if kinds:
        sentences.append(text("project.same_kinds", names=listed(kinds)))
    return sentences
