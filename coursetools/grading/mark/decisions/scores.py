"""The points of one answer: the teacher's mark if it is about this answer, else the grader's.

The journal's `saved` mark becomes the `mark` only while it fits. It is *outdated* if the answer,
its maximum or its rubric has changed: it no longer counts. It is *overtaken* if only the grader's
points have changed: it still counts. Either way, the teacher is asked again.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coursetools.grading.mark.decisions.actions import State
from coursetools.grading.mark.decisions.groups import Membership, Offer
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
    membership: Membership
    comments: dict[str, str] = field(default_factory=dict)  # their text, by id
    former_comments: dict[str, str] = field(default_factory=dict)  # on what has since changed
    group_mark: Mark | None = None  # even if this answer has a mark of its own
    is_group_followed: bool = False  # by this answer or another
    offers: list[Offer] = field(default_factory=list)
    rivals: tuple[str, ...] = ()  # the ids of the actions that disagree on the mark
    has_disputed_item: bool = False  # among those that it ticks

    @property
    def group(self) -> str:
        return self.membership.group

    @property
    def follows_group(self) -> bool:
        return self.membership.follows_group

    @property
    def comment_version(self) -> str:
        return self.answer.comment_version if self.answer else self.fingerprint

    @property
    def has_lapsed_comments(self) -> bool:
        """Whether it had comments while it was found wrong. They are hidden until they are kept."""
        is_made_right = self.answer is not None and self.answer.is_made_right
        return is_made_right and not self.is_outdated and bool(self.former_comments)

    @cached_property
    def is_offered_a_mark(self) -> bool:
        """Whether one of the offers would change anything, so that the teacher must be asked."""
        return any(not self.gives_the_same(one.mark, self.mark) for one in self.offers)

    @property
    def is_disputed(self) -> bool:
        return bool(self.rivals) or self.has_disputed_item

    @cached_property
    def mark(self) -> Mark | None:
        """The saved mark, if it is about this answer, this maximum and this rubric."""
        saved = self.saved
        if saved is None or saved.judged != self.fingerprint:
            return None
        is_on_another_scale = saved.points and saved.out_of not in (None, self.question.points)
        has_lost_an_item = any(item not in self.rubric for item in saved.ticks)
        has_new_item = saved.ticks and saved.offered and len(self.question.rubric) > saved.offered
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
        is_in_doubt = self.is_outdated or self.is_disputed or self.is_offered_a_mark
        if self.question.is_dropped or is_in_doubt:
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
        """Whether the grader's points have risen above the mark, or moved from under it.

        A mark rests on the grader's points if it only agreed with them, or its ticks add to them.
        """
        mark, automatic = self.mark, self.automatic
        if mark is None or mark.automatic is None or automatic is None or self.points is None:
            return False
        ticks_start_from_automatic = mark.points is None and mark.start == mark.automatic
        only_agreed = self.points == mark.automatic
        if only_agreed or (ticks_start_from_automatic and mark.start > 0):
            return automatic != mark.automatic
        return automatic > max(mark.automatic, self.points)

    @cached_property
    def is_open(self) -> bool:
        """Whether it waits for the teacher."""
        return not self.question.is_dropped and (self.points is None or self.is_overtaken)

    @property
    def is_unjudged_near_miss(self) -> bool:
        """Whether the teacher has yet to credit it or not. The grader's points count meanwhile."""
        is_near_miss = bool(self.answer and self.answer.near_miss)
        return is_near_miss and self.points is not None and not self.is_marked

    @property
    def full_ticks(self) -> list[str]:
        """The items of a perfect answer. One for part marks, added later, does not fit."""
        ticks, left = [], self.question.points
        for key, item in self.rubric.items():
            if 0 < item.points <= left + 1e-9:
                ticks.append(key)
                left -= item.points
        return ticks

    def points_for(self, share: float) -> float:
        return round(float(share * self.question.points), 2)

    def ticked(self, mark: Mark) -> float:
        """The sum of the items that the mark ticks."""
        return sum(self.rubric[item].points for item in mark.ticks if item in self.rubric)

    def worth(self, mark: Mark) -> float:
        """The points of a mark, kept between 0 and the question's."""
        points = mark.start + self.ticked(mark) if mark.points is None else mark.points
        return round(min(max(points, 0), self.question.points), 4)

    def gives_the_same(self, one: Mark, other: Mark | None) -> bool:
        """Whether the student would see the same points and the same items."""

        def outcome(mark: Mark | None) -> tuple[float | None, list[str]]:
            if mark and mark.gives_points:
                return self.worth(mark), mark.ticks
            return self.automatic, []

        return outcome(one) == outcome(other)


def rubric_of(question: AskedQuestion, state: State) -> Rubric:
    """The released rubric with the teacher's changes. The id of an added item starts with +."""
    rubric = dict(question.rubric)
    for (task, item), edit in state.of_kind("item").items():
        if task != question.task or not (item in rubric or item.startswith("+")):
            continue
        if edit.get("is_deleted"):
            rubric.pop(item, None)
        else:
            rubric[item] = edited_item(question, item, edit)
    return rubric


def edited_item(question: AskedQuestion, item: str, edit: dict[str, Any]) -> RubricItem:
    """An item as a value of the journal leaves it, even if that value deletes it."""
    released = question.rubric.get(item, RubricItem(0, ""))
    return RubricItem(edit.get("points", released.points), edit.get("text", released.text))


def comments_on(question: str, state: State) -> dict[str, str]:
    """The question's reusable comments, by id, oldest first."""
    comments = state.of_kind("comment").items()
    return {key: words for (name, key), words in comments if name == question}
