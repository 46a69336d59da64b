"""Where a class lost its points: by lesson, by task and by cause."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from coursekit.common.language import language
from coursetools.grading.mark.decisions import reasons
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.results import AskedQuestion
from coursetools.grading.report.wording import diagnosis_text


@dataclass(frozen=True)
class Cause:
    """Why an answer lost points."""

    kind: Literal["diagnosis", "missing", "deduction", "comment", "unexplained"]
    words: str = ""


@dataclass(frozen=True)
class TaskAnswers:
    """All the class's answers to one task."""

    rows: list[Row]
    scores: list[Score]

    @property
    def question(self) -> AskedQuestion:
        return self.scores[0].question

    @property
    def is_being_marked(self) -> bool:
        """Whether a written answer waits. The blank ones would then pull the mean down."""
        waits = any(score.is_open and score.answer for score in self.scores)
        return waits and self.question.is_written

    @property
    def mean(self) -> float | None:
        points = [score.points for score in self.scores if score.points is not None]
        return round(statistics.fmean(points), 2) if points and not self.is_being_marked else None

    @property
    def blank_count(self) -> int:
        return sum(map(_is_blank, self.scores))

    @property
    def unexplained_count(self) -> int:
        return sum(Cause("unexplained") in _causes(score, language()) for score in self.scores)


@dataclass(frozen=True)
class LessonResult:
    lesson: str
    questions: list[str]
    lost_share: float  # of the points of those questions


def by_task(rows: list[Row]) -> list[TaskAnswers]:
    """In the order of the sheet."""
    tasks = []
    for name in rows[0].scores if rows else ():
        rows_of = defaultdict(list)
        for row in rows:
            rows_of[row.scores[name].question.task].append(row)
        for _, theirs in sorted(rows_of.items()):
            tasks.append(TaskAnswers(theirs, [row.scores[name] for row in theirs]))
    return tasks


def by_lesson(tasks: list[TaskAnswers]) -> list[LessonResult]:
    """The lessons that the questions name, worst first. A bonus, often skipped, is left out."""
    marked: dict[str, list[Score]] = defaultdict(list)
    for task in tasks:
        question = task.question
        if question.lesson and question.points and not (question.is_bonus or task.is_being_marked):
            marked[question.lesson] += [score for score in task.scores if score.points is not None]
    results = [
        LessonResult(
            lesson,
            questions=list(dict.fromkeys(score.question.name for score in scores)),
            lost_share=sum(map(reasons.lost_points, scores))
            / sum(score.question.points for score in scores),
        )
        for lesson, scores in marked.items()
        if scores
    ]
    return sorted(results, key=lambda result: -result.lost_share)


def commonest_causes(tasks: list[TaskAnswers]) -> list[tuple[int, AskedQuestion, Cause]]:
    """How many answers lost points for each cause, commonest first. A blank is no cause."""
    counted = []
    for task in tasks:
        counts = Counter(cause for score in task.scores for cause in _causes(score, language()))
        counted += [(count, task.question, cause) for cause, count in counts.items()]
    return sorted(counted, key=lambda found: -found[0])


def _is_blank(score: Score) -> bool:
    is_near_miss = score.answer and score.answer.near_miss
    return score.verdict_status == "unanswered" and not is_near_miss and not score.points


@lru_cache(2**15)  # after a mark at the desk, most scores are the same objects
def _causes(score: Score, lang: str) -> list[Cause]:
    if not reasons.lost_points(score) or _is_blank(score):
        return []
    causes = [Cause("missing", item.text) for item in reasons.missing_items(score).values()]
    causes += [Cause("deduction", item.text) for item in reasons.deductions(score).values()]
    causes += [Cause("comment", words) for words in score.comments.values()]
    if score.answer and reasons.diagnosed_points(score):
        causes.append(Cause("diagnosis", diagnosis_text(score.answer)))
    if reasons.lacks_a_reason(score):
        causes.append(Cause("unexplained"))
    return causes
