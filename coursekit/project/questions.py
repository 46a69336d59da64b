"""The questions that are still open, and that stand between a test and its guarantee."""

import numpy as np

from coursekit._engine.inputs import Array
from coursekit.common.language import text
from coursekit.project.dependence import Finding, findings
from coursekit.project.study import Study


def doubts(training: Study, test: Study, *, checked: bool = False) -> list[str]:
    """Each finding that has no answer yet, with its question; and a range read from the sample.

    Finding none does not prove that a guarantee's assumptions hold. `checked` answers "no" to
    all those findings at once.
    """
    answered = answered_findings(training, checked)
    unanswered = [str(finding) for finding, answer in answered.items() if answer is None]
    advice = text("project.ask_range")
    return unanswered + [f"{doubt} {advice}" for doubt in range_doubts(training, test)]


def answered_findings(training: Study, checked: bool) -> dict[Finding, bool | None]:
    """Each finding with its answer: True for "yes", False for "no", None while it has none."""
    answered = {finding: training.answers.get(finding.key) for finding in findings(training)}
    if checked:  # it answers "no" wherever there is no answer
        return {finding: answer is True for finding, answer in answered.items()}
    return answered


def range_doubts(training: Study, test: Study) -> list[str]:
    """A doubt for each end of the range that seems to have been read off the data.

    Marks out of 20 may well reach 0 and 20; no one knows beforehand that 6,325 is the top.
    """
    if test.target_range is None or test.rows_are == "ordered":
        return []
    y = np.concatenate([training.y, test.y])
    low, high = test.target_range
    return [
        text("project.doubt_range", value=end)
        for end, extreme in ((low, y.min()), (high, y.max()))
        if end == extreme and not _is_a_natural_limit(end, y)
    ]


def _is_a_natural_limit(end: float, y: Array) -> bool:
    """Whether it is a round number, or a value at which the targets pile up."""
    is_round = float(f"{end:.0e}") == end  # it has one significant digit
    is_common = np.mean(y == end) >= 0.01 + 1 / len(y)  # 1 % of the rows, besides the extreme one
    return bool(is_round or is_common)
