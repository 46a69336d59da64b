"""What each key of the desk does to the marks. An action is saved, and undone, as one step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import Card
from coursetools.grading.mark.journal import Changes, Journal
from coursetools.grading.mark.rows import LATE, SEEN, TOTAL, Mark, Row, Score, confirming, removal
from coursetools.grading.spreadsheets import read_number

Form = Mapping[str, str]


def comments_on(question: str, journal: Journal) -> dict[str, str]:
    """The question's reusable comments, by id, oldest first."""
    kept = journal.kinds["comment"].items()
    return {name: words for (name,), words in kept if name.rpartition("/")[0] == question}


@dataclass(frozen=True)
class OnAnswer:
    card: Card
    shown: Row
    journal: Journal

    @property
    def score(self) -> Score:
        return self.shown.scores[self.card.column]

    @property
    def mark(self) -> Mark:
        return self.score.mark or Mark(
            "", again=self.score.is_outdated, alone=self.score.is_outdated
        )

    def do_tick(self, form: Form) -> Changes:
        ticks = _toggled(self.mark.ticks, form["item"])
        return self._marked(
            points=None, ticks=[item for item in self.score.rubric if item in ticks]
        )

    def do_full(self, form: Form) -> Changes:
        """The whole rubric of a written answer, so that one item can then be taken back."""
        rubric, question = self.score.rubric, self.score.question
        ticks = [name for name, item in rubric.items() if item.points > 0] * question.is_written
        return self._marked(points=None if ticks else question.points, ticks=ticks)

    def do_zero(self, form: Form) -> Changes:
        return self._marked(points=0.0, ticks=[])

    def do_points(self, form: Form) -> Changes:
        return self._marked(points=_number(form["points"], 0, self.score.question.points))

    def do_keep(self, form: Form) -> Changes:
        old = self.score.saved or self.mark
        ticks = [item for item in old.ticks if item in self.score.rubric]
        return self._marked(points=old.points, ticks=ticks, comments=old.comments)

    def do_clear(self, form: Form) -> Changes:
        return dict.fromkeys(self._marked())

    def do_separate(self, form: Form) -> Changes:
        alone = replace(self, card=replace(self.card, rows=[self.shown]))
        return alone._marked(alone=True)

    def do_comment(self, form: Form) -> Changes:
        """Add or take back a comment, given by its text or by its number on the screen."""
        known, typed = comments_on(self.card.column, self.journal), form["comment"].strip()
        if not typed:
            return {}
        names = {words: name for name, words in known.items()}
        names |= {str(at): name for at, name in enumerate(known, len(self.score.rubric) + 1)}
        name = names.get(typed) or _unused(f"{self.card.column}/", known)
        marked = self._marked(comments=_toggled(self.mark.comments, name))
        return {("comment", name): known.get(name, typed)} | marked

    def do_rubric(self, form: Form) -> Changes:
        """Marks hold their ticks, not their sum, so each one follows."""
        question, rubric = self.score.question, self.score.rubric
        changes: Changes = {}
        for name in [*rubric, ""]:
            words, points = form.get(f"text:{name}", "").strip(), form.get(f"points:{name}", "")
            if name and f"points:{name}" not in form or not (name or words or points.strip()):
                continue
            if not words:
                raise ValueError(text("desk.item_needs_text"))
            typed = {"points": _number(points, -question.points, question.points), "text": words}
            key = ("item", question.task, name or _unused("+", rubric))
            # Only what differs is kept, so that an update of the release still reaches the rest.
            shown = vars(rubric[name]) | {"text": one_line(rubric[name].text)} if name else {}
            if edits := {part: typed[part] for part in typed if typed[part] != shown.get(part)}:
                changes[key] = (self.journal.get(*key) or {}) | edits
        for name, words in comments_on(question.name, self.journal).items():
            changes["comment", name] = form.get(f"comment:{name}", "").strip() or words
        return changes

    def _marked(self, **parts: Any) -> Changes:
        mark = replace(self.mark, out_of=self.score.question.points, **parts)
        mark = replace(mark, again=mark.again or self.score.is_overtaken)
        is_empty = not (mark.decides or mark.comments or mark.alone)
        return {
            ("mark", row.page, self.card.column): (
                None
                if is_empty
                else replace(mark, judged=score.fingerprint, over=score.computed or 0).stored()
            )
            for row, score in zip(self.card.rows, self.card.scores, strict=True)
        }


@dataclass(frozen=True)
class OnSubmission:
    row: Row
    journal: Journal

    def do_keep(self, form: Form) -> Changes:
        row = self.row
        columns = [TOTAL] * (TOTAL in row.marks) + [SEEN] * (not row.entry.result.answers)
        return self._settled(*columns, *[LATE] * row.entry.is_late)

    def do_zero(self, form: Form) -> Changes:
        return self.do_points({"points": "0"})

    def do_points(self, form: Form) -> Changes:
        return self._settled() | self._mark(TOTAL, form["points"])

    def do_late(self, form: Form) -> Changes:
        return self._mark(LATE, form["points"])

    def do_clear(self, form: Form) -> Changes:
        decided = [column for column in self.row.marks if column not in self.row.scores]
        return {("mark", self.row.page, column): None for column in decided}

    def do_remove(self, form: Form) -> Changes:
        return removal(self.row, self.journal) if self.row.entry.is_gone else {}

    @property
    def _seen(self) -> Mark:
        return Mark(self.row.entry.fingerprint, out_of=self.row.max_points, over=self.row.automatic)

    def _settled(self, *columns: str) -> Changes:
        doubts = [f"status:{word}" for word in self.row.doubts]
        return confirming(self.row.page, self._seen, [*doubts, *columns], self.journal)

    def _mark(self, column: str, typed: str) -> Changes:
        mark = replace(self._seen, points=_number(typed, 0, self.row.max_points))
        return {("mark", self.row.page, column): mark.stored()}


def one_line(words: str) -> str:
    return " ".join(words.split())


def _number(typed: str, least: float, most: float) -> float:
    typed = typed.strip()
    size = read_number(typed.lstrip("+-−"))
    points = size and (-size if typed[0] in "-−" else size)
    if points is None or not least <= points <= most:
        raise ValueError(text("desk.bad_points", value=typed, least=least, most=most))
    return points


def _toggled(chosen: list[str], name: str) -> list[str]:
    return [other for other in chosen if other != name] if name in chosen else [*chosen, name]


def _unused(prefix: str, taken: Mapping[str, object]) -> str:
    names = (f"{prefix}{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
