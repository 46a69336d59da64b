"""The points of one answer: the teacher's mark if it is about this answer, else the grader's.

The journal's `saved` mark becomes the `mark` only while it fits. It is *outdated* if the answer,
its maximum or its rubric has changed: it no longer counts. It is *overtaken* if only the grader's
points have changed: it still counts. Either way, the teacher is asked again.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import AskedQuestion, Rubric, RubricItem


@dataclass(frozen=True, eq=False)
class Score:
    """One question of one row."""

    question: AskedQuestion
    rubric: Rubric
    answer: Answer | None  # None if the grader could not judge it
    fingerprint: str
    saved: Mark | None
    is_disputed: bool = False  # markers disagree on the mark, or on an item that it ticks

    @cached_property
    def mark(self) -> Mark | None:
        """The saved mark, if it is about this answer, this maximum and this rubric."""
        saved = self.saved
        if saved is None or saved.judged != self.fingerprint:
            return None
        is_on_another_scale = saved.points and saved.out_of not in (None, self.question.points)
        has_lost_an_item = any(item not in self.rubric for item in saved.ticks)
        has_new_item = saved.ticks and len(self.question.rubric) > (saved.offered or math.inf)
        return None if is_on_another_scale or has_lost_an_item or has_new_item else saved

    @property
    def automatic(self) -> float | None:
        """The grader's points. None if it leaves the answer to the teacher."""
        if self.answer is None or self.answer.share is None or self.question.is_dropped:
            return None
        return self.points_for(self.answer.share)

    @cached_property
    def points(self) -> float | None:
        """The points that count. None if there are none yet."""
        if self.question.is_dropped or self.is_outdated or self.is_disputed:
            return None
        return self.worth(self.mark) if self.mark and self.is_marked else self.automatic

    @property
    def verdict_status(self) -> str | None:
        """None if the grader gave no verdict."""
        return self.answer.verdict.status if self.answer and self.answer.verdict else None

    @property
    def is_marked(self) -> bool:
        return self.mark is not None and self.mark.gives_points

    @property
    def is_outdated(self) -> bool:
        """Whether the teacher gave points to what is no longer there."""
        return self.mark is None and self.saved is not None and self.saved.gives_points

    @property
    def is_overtaken(self) -> bool:
        """Whether the grader's points have risen above the mark, or moved from under its ticks."""
        mark, automatic = self.mark, self.automatic
        if mark is None or mark.automatic is None or automatic is None or self.points is None:
            return False
        is_built_on_automatic = mark.points is None and 0 < mark.start == mark.automatic
        if is_built_on_automatic:
            return automatic != mark.automatic
        return automatic > max(mark.automatic, self.points)

    @cached_property
    def is_open(self) -> bool:
        """Whether it waits for the teacher."""
        return not self.question.is_dropped and (self.points is None or self.is_overtaken)

    def points_for(self, share: float) -> float:
        return round(float(share * self.question.points), 2)

    def ticked(self, mark: Mark) -> float:
        """The sum of the items that the mark ticks."""
        return sum(self.rubric[item].points for item in mark.ticks if item in self.rubric)

    def worth(self, mark: Mark) -> float:
        """The points of a mark, kept between 0 and the question's."""
        points = mark.start + self.ticked(mark) if mark.points is None else mark.points
        return round(min(max(points, 0), self.question.points), 4)


def rubric_of(question: AskedQuestion, state: State) -> Rubric:
    """The released rubric with the teacher's changes. The id of an added item starts with +."""
    rubric = dict(question.rubric)
    for (task, item), edit in state.of_kind("item").items():
        if task == question.task and item in rubric:
            rubric[item] = RubricItem(**vars(rubric[item]) | edit)
        elif task == question.task and item.startswith("+"):
            rubric[item] = RubricItem(**edit)
    return rubric


def comments_on(question: str, state: State) -> dict[str, str]:
    """The question's reusable comments, by id, oldest first."""
    comments = state.of_kind("comment").items()
    return {key: words for (name, key), words in comments if name == question}
