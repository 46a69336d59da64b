"""The one formula for a total: the answers' sum, capped, then each adjustment."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Adjustment:
    reason: Literal["set_total", "late"]
    points: float


@dataclass(frozen=True)
class Total:
    answers: float  # the sum of their points, with the bonus questions
    maximum: float
    set_total: float | None = None  # what the teacher gives in place of the answers' points
    penalty: float = 0
    percent: float = 0  # of the total before it, if the penalty was given as a percentage

    @property
    def earned(self) -> float:
        return round(min(self.answers, self.maximum), 4)

    @property
    def before_penalty(self) -> float:
        return self.earned if self.set_total is None else self.set_total

    @property
    def adjustments(self) -> list[Adjustment]:
        found = []
        if self.set_total is not None:
            found.append(Adjustment("set_total", round(self.set_total - self.earned, 4)))
        if self.penalty:
            found.append(Adjustment("late", -self.penalty))
        return found

    @property
    def adjusted(self) -> float:
        return round(self.earned + sum(adjustment.points for adjustment in self.adjustments), 4)

    @property
    def points(self) -> float:
        """The grade, which stays between 0 and the maximum."""
        return min(max(self.adjusted, 0), self.maximum)
