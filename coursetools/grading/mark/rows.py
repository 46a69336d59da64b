"""The grader's findings and the teacher's marks, put together: points, totals and statuses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coursekit.common.language import number
from coursetools.grading.mark.graded import Entry, Graded, Question, digest
from coursetools.grading.mark.journal import Changes, Journal
from coursetools.grading.mark.result import Answer, Result, note
from coursetools.grading.release.roster import fold

TOTAL = "total"
LATE = "status:late"  # its mark holds the points taken off
SEEN = "status:seen"  # there is no notebook, and the teacher leaves it at that
# Any other status of a graded notebook is a doubt, and keeps the grade out of the upload.
_NO_DOUBT = "stopped"
_ABOUT_WHO = ("same_person", "other_name", "unknown_member")


@dataclass(frozen=True)
class Mark:
    """What the teacher made of one answer."""

    judged: str  # the answer's fingerprint
    points: float | None = None  # typed; otherwise the ticked items give them
    out_of: float | None = None  # when they were typed: an update may change the maximum
    ticks: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    alone: bool = False  # not with those who failed in the same way
    again: bool = False  # it replaced the mark of an earlier answer
    over: float | None = None  # the automatic points that the teacher had before them

    @property
    def decides(self) -> bool:
        return self.points is not None or bool(self.ticks)

    def is_about(self, fingerprint: str, maximum: float) -> bool:
        return self.judged == fingerprint and (not self.points or self.out_of in (None, maximum))

    def is_overtaken_by(self, automatic: float) -> bool:
        """A corrected key, or a run with more time, has since given more than the teacher saw."""
        return self.over is not None and automatic > self.over

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class RubricItem:
    points: float
    text: str


Rubric = dict[str, RubricItem]


@dataclass(frozen=True)
class Score:
    """One question of one row."""

    question: Question
    rubric: Rubric
    answer: Answer | None
    fingerprint: str
    saved: Mark | None

    @cached_property
    def mark(self) -> Mark | None:
        """The saved mark, if it is about this answer and today's rubric."""
        saved = self.saved
        if saved and saved.is_about(self.fingerprint, self.question.points):
            return saved if self.rubric.keys() >= set(saved.ticks) else None
        return None

    @property
    def is_marked(self) -> bool:
        return bool(self.mark and self.mark.decides)

    @property
    def is_outdated(self) -> bool:
        return bool(self.saved and self.saved.decides and not self.mark)

    @property
    def computed(self) -> float | None:
        share = self.answer.share if self.answer else None
        is_known = share is not None and not self.question.is_dropped
        return round((share or 0) * self.question.points, 2) if is_known else None

    @property
    def is_overtaken(self) -> bool:
        """The teacher's mark still counts, but would now cost the student points."""
        automatic = self.computed or 0
        is_lower = self.points is not None and self.points < automatic
        return bool(is_lower and self.mark and self.mark.is_overtaken_by(automatic))

    @cached_property
    def points(self) -> float | None:
        if self.question.is_dropped or self.is_outdated:
            return None
        return self.worth(self.mark) if self.mark and self.mark.decides else self.computed

    @cached_property
    def is_open(self) -> bool:
        return (self.points is None and not self.question.is_dropped) or self.is_overtaken

    def worth(self, mark: Mark) -> float:
        ticked = sum(self.rubric[item].points for item in mark.ticks if item in self.rubric)
        points = ticked if mark.points is None else mark.points
        return round(min(max(points, 0), self.question.points), 4)


@dataclass(frozen=True, eq=False)
class Row:
    entry: Entry
    scores: dict[str, Score]
    max_points: float
    marks: dict[str, Mark]  # by column
    found: list[str]  # the notes of the grader, and those about the class as a whole

    @property
    def label(self) -> str:
        return self.entry.result.label

    @property
    def page(self) -> str:
        return self.entry.page

    def standing(self, column: str) -> Mark | None:
        """A mark on the submission as a whole, if it is about this very submission."""
        mark = self.marks.get(column)
        return mark if mark and mark.is_about(self.entry.fingerprint, self.max_points) else None

    @property
    def penalty(self) -> float:
        late = self.standing(LATE)
        return (late.points or 0) if late else 0

    @property
    def is_penalty_outdated(self) -> bool:
        return bool(LATE in self.marks and self.marks[LATE].points and not self.standing(LATE))

    @cached_property
    def subtotal(self) -> float | None:
        """None until the notebook has been run, or the teacher has marked every question."""
        if not self.entry.result.answers and any(score.is_open for score in self.scores.values()):
            return None
        earned = min(sum(score.points or 0 for score in self.scores.values()), self.max_points)
        return round(max(earned - self.penalty, 0), 4)

    @property
    def automatic(self) -> float:
        return round(sum(score.computed or 0 for score in self.scores.values()), 4)

    @property
    def total(self) -> float | None:
        typed = self.marks[TOTAL].points if TOTAL in self.marks else None
        return self.subtotal if typed is None else min(typed, self.max_points)

    @property
    def is_total_outdated(self) -> bool:
        if typed := self.standing(TOTAL):
            is_lower = (typed.points or 0) < (self.subtotal or 0)
            return is_lower and typed.is_overtaken_by(self.automatic)
        return TOTAL in self.marks

    @cached_property
    def doubts(self) -> list[str]:
        """The statuses that await the teacher's word. Without a notebook, marks are that word."""
        words = [word for word in map(word_of, self.found) if word != _NO_DOUBT]
        if not self.entry.result.answers:
            words = [word for word in words if word in _ABOUT_WHO]
        unsettled = [word for word in words if not self.standing(f"status:{word}")]
        return unsettled + ["late"] * self.is_penalty_outdated

    @cached_property
    def waiting(self) -> list[Score]:
        """The questions that the teacher has yet to mark. A typed total stands for them all."""
        return [] if self.standing(TOTAL) else [s for s in self.scores.values() if s.is_open]

    @property
    def is_final(self) -> bool:
        return not (self.waiting or self.doubts or self.is_total_outdated)

    @cached_property
    def notes(self) -> list[str]:
        notes = [found for found in self.found if not self.standing(f"status:{word_of(found)}")]
        if self.is_penalty_outdated:
            notes.append(note("late.again", points=self.marks[LATE].points))
        if self.penalty:
            notes.append(note("late.penalty", points=self.penalty))
        written, outdated = [], []
        for score in self.waiting:
            name, answer = score.question.name, score.answer
            if score.is_outdated and score.saved:
                outdated.append(f"{name} ({number(score.worth(score.saved), 'g')})")
            if score.is_overtaken:
                points = {"yours": score.points, "computed": score.computed}
                notes.append(note("changed.key", question=name, **points))
            elif answer and answer.hold:
                notes.append(note("held", question=name, reason=answer.hold))
            elif answer and score.question.is_written:
                written.append(name)
        if written:
            notes.append(note("to_mark", questions=", ".join(written)))
        if outdated:
            notes.append(note("changed", marks=", ".join(outdated)))
        if self.is_total_outdated:
            notes.append(note("changed.total", computed=number(self.subtotal or 0, "g")))
        edited = [
            name
            for name, score in self.scores.items()
            if score.is_marked and score.computed is not None and not score.question.is_written
        ]
        if edited := edited + [TOTAL] * (TOTAL in self.marks):
            notes.append(note("edited", columns=", ".join(edited)))
        return notes

    @property
    def statuses(self) -> list[str]:
        return list(dict.fromkeys(map(word_of, self.notes)))

    @property
    def status(self) -> str:
        return " | ".join(self.notes) or "ok"


def word_of(found: str) -> str:
    """The word that starts a note."""
    return found.partition(":")[0]


def make_rows(graded: Graded, journal: Journal, earlier: Sequence[Row] = ()) -> list[Row]:
    """A row of `earlier` that is still right is kept, with all that was worked out for it."""
    marks: dict[str, dict[str, Mark]] = defaultdict(dict)
    for (page, column), mark in journal.kinds["mark"].items():
        marks[page][column] = Mark(**mark)
    entries = {
        entry.page: entry
        for entry in graded.entries
        if not (entry.is_gone and journal.get("removed", entry.page))
    }
    for (page,), label in journal.kinds["added"].items():
        if page not in entries:
            entries[page] = _added(label, graded)
    rubrics = {question.task: question for question in graded.questions}
    rubric_of = {task: _rubric(question, journal) for task, question in rubrics.items()}
    shared = _shared(list(entries.values()), marks)
    rows, known = [], {row.page: row for row in earlier}
    for page, entry in entries.items():
        found = [*entry.result.notes, *([shared[page]] if page in shared else [])]
        row = known.get(page)
        if (
            row
            and row.entry is entry
            and (row.marks, row.found) == (marks[page], found)
            and all(score.rubric == rubric_of[score.question.task] for score in row.scores.values())
        ):
            rows.append(row)
            continue
        scores = {}
        for question in (graded.questions[position] for position in entry.questions):
            answer = entry.result.answers.get(question.name)
            fingerprint = answer.fingerprint if answer else entry.fingerprint
            saved = marks[page].get(question.name)
            scores[question.name] = Score(
                question, rubric_of[question.task], answer, fingerprint, saved
            )
        rows.append(Row(entry, scores, graded.max_points, marks[page], found))
    return sorted(rows, key=lambda row: (fold(row.label), row.label))


def _added(label: str, graded: Graded) -> Entry:
    """A row that the teacher typed, for work on paper say."""
    who = graded.export and graded.export.people.find(label)
    result = Result(label, notes=[note("missing.added")])
    columns = list(range(len(graded.columns)))
    return Entry(result, columns, recipients=[who] if who else [], is_gone=True)


def _shared(entries: list[Entry], marks: dict[str, dict[str, Mark]]) -> dict[str, str]:
    """A note on each of the rows that would give a grade to the same person."""
    claims = defaultdict(list)
    for entry in entries:
        is_handed_in = entry.result.answers and not entry.is_gone
        if is_handed_in or TOTAL in marks[entry.page] or "status:withdrawn" in marks[entry.page]:
            for student in entry.students:
                claims["same_copy", student].append(entry)
            for recipient in entry.recipients:
                claims["same_person", recipient].append(entry)
    notes: dict[str, str] = {}
    for (word, _), rivals in sorted(claims.items(), key=lambda claim: claim[0]):
        work = {(entry.fingerprint, *sorted(entry.members)) for entry in rivals}
        if len(rivals) == 1 or (len(work) == 1 and rivals[0].members):  # a team's one notebook
            continue
        word = word if all(entry.result.answers for entry in rivals) else "same_person"
        labels = ", ".join(entry.result.label for entry in rivals[:5])
        for entry in rivals:
            notes.setdefault(entry.page, note(word, rows=labels))
    return notes


def _rubric(question: Question, journal: Journal) -> Rubric:
    ids = _item_ids(question, journal)
    rubric = {ids[words]: RubricItem(points, words) for points, words in question.criteria}
    for (task, item), edit in journal.kinds["item"].items():
        if task == question.task and (item in rubric or item.startswith("+")):
            rubric[item] = RubricItem(**vars(rubric[item]) | edit if item in rubric else edit)
    return rubric


def _item_ids(question: Question, journal: Journal) -> dict[str, str]:
    """An item keeps its id, and so its ticks, when an update moves it or rewords it in place."""
    known = journal.get("rubric", question.task) or {}
    texts = [words for _, words in question.criteria]
    reworded = dict(zip(texts, known, strict=True)) if len(texts) == len(known) else {}
    former = {new: old for new, old in reworded.items() if new not in known and old not in texts}
    return {words: known.get(former.get(words, words)) or digest(words) for words in texts}


def rubric_ids(graded: Graded, journal: Journal) -> Changes:
    written = (question for question in graded.questions if question.criteria)
    return {("rubric", question.task): _item_ids(question, journal) for question in written}


def confirming(page: str, seen: Mark, columns: list[str], journal: Journal) -> Changes:
    """The teacher has seen this submission, and lets these statuses, or its total, stand."""
    keys = [("mark", page, column) for column in columns]
    about = {"judged": seen.judged, "out_of": seen.out_of, "over": seen.over}
    return {key: (journal.get(*key) or seen.stored()) | about for key in keys}


def removal(row: Row, journal: Journal) -> Changes:
    theirs = [
        (kind, *key)
        for kind in ("mark", "cell", "added", "since")
        for key in journal.kinds[kind]
        if key[0] == row.page
    ]
    return dict.fromkeys(theirs) | {("removed", row.page): True}
