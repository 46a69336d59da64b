"""The sentences of a conclusion, in the order in which the paragraph has them."""

import math

import numpy as np

from coursekit._engine.estimate import Estimate
from coursekit._engine.inputs import Array
from coursekit.common.language import number, text
from coursekit.project.answers import ASKED_OUTRIGHT
from coursekit.project.dependence import Finding
from coursekit.project.features import is_date, is_number, is_sorted
from coursekit.project.study import Study
from coursekit.project.suspects import FEWEST_VALUES
from coursekit.project.target import listed


def protocol(name: str, training: Study, test: Study, looks: int) -> list[str]:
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


def results(predicted: Array, test: Study, error: float, baseline: float) -> list[str]:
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


def guarantee(bound: float, baseline: float, test: Study, delta: float) -> list[str]:
    method = text("project.binomial" if test.is_binomial else "project.kl")
    values = {"confidence": 100 * (1 - delta), "bound": shown(bound, test, up=True)}
    sentences = [text(f"project.guarantee_{test.rows_are}", method=method, **values)]
    if bound >= test.largest_loss:
        sentences.append(text("project.empty_bound"))
    elif bound >= baseline:
        sentences.append(text("project.weak_bound"))
    if test.target_range is not None:
        sentences.append(text("project.assumes_range"))
    return sentences


def error_bar(estimate: Estimate, test: Study) -> list[str]:
    """The sentence of `evaluate`, unless it repeats the binomial bound; then the assumptions."""
    sentences = [text("project.by_row")] if test.rows_are == "grouped" else []
    if not test.is_binomial:
        sentences.append(str(estimate))
    return [*sentences, text(f"project.assumes_{test.rows_are}")]


def declarations(study: Study, answered: dict[Finding, bool | None]) -> list[str]:
    """What rests on the author's word, and what they were not asked or did not answer."""

    def statements(answer: bool | None) -> str:
        keys = [key for key in ASKED_OUTRIGHT if study.answers.get(key) is answer]
        return text("project.semicolon").join(text(f"project.no_{key}") for key in keys)

    sentences = []
    if study.rows_are != "ordered":
        if declared := statements(False):
            sentences.append(text("project.declared", statements=declared))
        if assumed := statements(None):
            sentences.append(text("project.assumed", statements=assumed))
    for finding, answer in answered.items():
        if answer is False:
            name = " + ".join(finding.columns)
            sentences += [finding.evidence, text(f"project.dismissed_{finding.kind}", name=name)]
    return sentences


def population(training: Study, test: Study) -> list[str]:
    """Sentences on what a test on these rows is not about: other times, ranges or kinds."""
    if test.rows_are == "ordered":
        return [] if test.group is None else [text("project.same_groups", group=test.group)]
    sentences, columns = [], training.columns.drop(columns=list(training.index_levels))
    values = columns.nunique()
    numbers = [
        name for name in columns if is_number(columns[name]) and name not in test.group_columns
    ]
    quantities = [name for name in numbers if values[name] >= FEWEST_VALUES]
    in_order = [name for name in quantities if name in training.X and is_sorted(columns[name])]
    spans = [name for name in columns if is_date(columns[name]) or name in in_order]
    if spans:
        sentences.append(text("project.same_span", names=listed(spans)))
    elif quantities:  # in a shuffled file, any of them may be time
        sentences.append(text("project.same_ranges"))

    def names_kinds_of_cases(name: str) -> bool:
        fewest = 3 if name in training.X else FEWEST_VALUES
        too_many = 2 * FEWEST_VALUES if name in numbers else len(columns) / 2
        return fewest <= values[name] < too_many

    others = [name for name in columns if name not in (*test.group_columns, test.group, *spans)]
    kinds = [name for name in others if names_kinds_of_cases(name)]
    if kinds:
        sentences.append(text("project.same_kinds", names=listed(kinds)))
    return sentences


def shown(error: float, study: Study, up: bool = False) -> str:
    """Two significant digits, or three from 1,000 rows. A bound is rounded up, to stay true."""
    is_rate = study.task == "classification"
    digits = 2 if len(study) < 1000 else 3
    if error == 0:
        decimals = 2
    else:
        fewest_decimals = 2 if is_rate else 0  # a whole percentage, or a whole number
        decimals = max(digits - 1 - math.floor(math.log10(error)), fewest_decimals)
    if up:
        error = math.ceil(round(error * 10**decimals, 9)) / 10**decimals
    return number(error, f".{decimals - 2}%" if is_rate else f",.{min(decimals, 12)}f")
