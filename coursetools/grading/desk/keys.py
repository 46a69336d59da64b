"""What each key of the desk changes in the journal. A key is saved, and undone, as one action."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import Card
from coursetools.grading.mark.decisions import edits
from coursetools.grading.mark.decisions.actions import Changes, State
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, comments_on
from coursetools.grading.mark.results import RubricItem
from coursetools.grading.spreadsheets import read_number

Form = Mapping[str, str]


@dataclass(frozen=True)
class AnswerKeys:
    """On the card of an answer. A key applies to all the answers of the card's group."""

    card: Card
    shown: Row
    state: State

    @property
    def score(self) -> Score:
        return self.shown.scores[self.card.question]

    def do_tick(self, form: Form) -> Changes:
        return self._each(lambda score: edits.with_item_toggled(score, form["item"]))

    def do_full(self, form: Form) -> Changes:
        """A written answer gets its whole rubric, so that one item can then be taken back."""
        ticks, left = [], self.score.question.points
        for key, item in self.score.rubric.items():
            if 0 < item.points <= left + 1e-9:  # an item for part marks, added later, does not fit
                ticks.append(key)
                left -= item.points
        if ticks and self.score.question.is_written:
            return self._setting(points=None, start=0, ticks=ticks)
        return self._setting(points=self.score.question.points, ticks=[], follows=[])

    def do_zero(self, form: Form) -> Changes:
        return self._setting(points=0.0, ticks=[], follows=[])

    def do_points(self, form: Form) -> Changes:
        points = _number(form["points"], 0, self.score.question.points)
        return self._setting(points=points, follows=[])

    def do_keep(self, form: Form) -> Changes:
        return self._each(edits.kept_mark)

    def do_keep_automatic(self, form: Form) -> Changes:
        def graders_own(score: Score) -> Mark:
            assert score.answer and score.answer.verdict
            points = score.points_for(score.answer.verdict.share)
            return replace(edits.current_mark(score), points=points, ticks=[], follows=[])

        return self._each(graders_own)

    def do_follow_through(self, form: Form) -> Changes:
        def proposed(score: Score) -> Mark:
            assert score.answer and score.answer.proposal
            proposal = score.answer.proposal
            points = score.points_for(proposal.verdict.share)
            mark = edits.current_mark(score)
            return replace(mark, points=points, ticks=[], follows=proposal.follows)

        return self._each(proposed)

    def do_clear(self, form: Form) -> Changes:
        return self._each(lambda score: Mark(score.fingerprint))

    def do_separate(self, form: Form) -> Changes:
        apart = replace(edits.current_mark(self.score), is_apart=True)
        return edits.marking(self.shown, self.score, apart)

    def do_comment(self, form: Form) -> Changes:
        """Add or take back a comment, given by its text or by its number on the screen."""
        known, typed = comments_on(self.card.question, self.state), form["comment"].strip()
        if not typed:
            return {}
        ids = {words: key for key, words in known.items()}
        ids |= {str(number): key for number, key in enumerate(known, len(self.score.rubric) + 1)}
        key, chosen = ids.get(typed) or _new_id(), edits.current_mark(self.score).comments
        comments = [other for other in chosen if other != key] if key in chosen else [*chosen, key]
        wording: Changes = {("comment", self.card.question, key): known.get(key, typed)}
        return wording | self._setting(comments=comments)

    def do_rubric(self, form: Form) -> Changes:
        """Marks hold their ticks, not their sum, so each one follows."""
        question = self.score.question
        changes: Changes = {}
        for key, item in self.score.rubric.items():
            if f"points:{key}" in form:
                changes |= self._edited_item(key, item, self._typed_item(form, key))
        if form.get("text:", "").strip() or form.get("points:", "").strip():
            changes["item", question.task, "+" + _new_id()] = self._typed_item(form, "")
        for key, words in comments_on(question.name, self.state).items():
            changes["comment", question.name, key] = form.get(f"comment:{key}", "").strip() or words
        return changes

    def _typed_item(self, form: Form, key: str) -> dict[str, Any]:
        words, most = form.get(f"text:{key}", "").strip(), self.score.question.points
        if not words:
            raise ValueError(text("desk.item_needs_text"))
        return {"points": _number(form.get(f"points:{key}", ""), -most, most), "text": words}

    def _edited_item(self, key: str, item: RubricItem, typed: dict[str, Any]) -> Changes:
        """Only what differs is kept, so that an update of the release still reaches the rest."""
        shown = {"points": item.points, "text": " ".join(item.text.split())}
        differing = {part: typed[part] for part in typed if typed[part] != shown[part]}
        saved = self.state.get("item", self.score.question.task, key) or {}
        return {("item", self.score.question.task, key): (saved | differing) or None}

    def _setting(self, **parts: Any) -> Changes:
        return self._each(lambda score: replace(edits.current_mark(score), **parts))

    def _each(self, new_mark: Callable[[Score], Mark]) -> Changes:
        changes: Changes = {}
        for row, score in zip(self.card.rows, self.card.scores, strict=True):
            changes |= edits.marking(row, score, new_mark(self._with_every_comment(row, score)))
        return changes

    def _with_every_comment(self, row: Row, score: Score) -> Score:
        """The score, where a disputed mark has the comments of all those who disagree."""
        key = ("mark", row.page, self.card.question)
        rivals = [action.changes[key] for action in self.state.disputes.get(key, [])]
        comments = list(dict.fromkeys(one for mark in rivals if mark for one in mark["comments"]))
        if not comments:
            return score
        return replace(score, saved=replace(edits.current_mark(score), comments=comments))


@dataclass(frozen=True)
class SubmissionKeys:
    """On the card of a whole submission."""

    row: Row

    def do_keep(self, form: Form) -> Changes:
        changes = edits.confirming(self.row)
        if not self.row.entry.answers:  # the teacher leaves it ungraded, and is not asked again
            changes["confirmed", self.row.page, "missing"] = self.row.entry.fingerprint
        return changes

    def do_zero(self, form: Form) -> Changes:
        return edits.setting_total(self.row, 0)

    def do_points(self, form: Form) -> Changes:
        return edits.setting_total(self.row, _number(form["points"], 0, self.row.max_points))

    def do_late(self, form: Form) -> Changes:
        return edits.taking_off(self.row, _number(form["points"], 0, self.row.max_points))

    def do_clear(self, form: Form) -> Changes:
        return dict.fromkeys(self.row.decisions_on_the_whole)

    def do_remove(self, form: Form) -> Changes:
        return edits.removing(self.row) if self.row.entry.is_gone else {}


def _number(typed: str, least: float, most: float) -> float:
    typed = typed.strip()
    points = read_number(typed.lstrip("+-−"))
    if points and typed.startswith(("-", "−")):
        points = -points
    if points is None or not least <= points <= most:
        raise ValueError(text("desk.bad_points", value=typed, least=least, most=most))
    return points


def _new_id() -> str:
    """Random, so that two markers never pick the same."""
    return secrets.token_hex(4)
