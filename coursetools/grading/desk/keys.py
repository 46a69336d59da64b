"""What each key of the desk changes in the journal. A key is saved, and undone, as one action."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import Card, Position
from coursetools.grading.desk.forms import FieldError, Form, number_in
from coursetools.grading.desk.rubric_form import RubricForm, new_key
from coursetools.grading.mark.decisions import edits
from coursetools.grading.mark.decisions.actions import Changes, State
from coursetools.grading.mark.decisions.groups import Offer
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, comments_on
from coursetools.grading.spreadsheets import read_number


@dataclass(frozen=True)
class AnswerKeys:
    """On the card of an answer. A key applies to all the answers on the card."""

    card: Card
    shown: Row
    state: State
    is_in_a_submission: bool  # reached by `/` or `v`, so a key is for that student alone

    @property
    def score(self) -> Score:
        return self.shown.scores[self.card.question]

    @property
    def marks_the_group(self) -> bool:
        """Whether what is done here is the group's, and so reaches the like answers yet to come."""
        score = self.score
        if self.is_in_a_submission or not score.follows_group:
            return False
        if len(self.card.rows) > 1 or score.group_mark or score.offers:
            return True
        # One answer alone starts no group, unless it is a near miss.
        return score.answer is not None and score.answer.near_miss is not None

    @property
    def _sets_a_precedent(self) -> bool:
        """Whether this is the card of an answer that had no fellow when it was first marked."""
        score = self.score
        if self.is_in_a_submission or not score.group:
            return False
        if score.mark:
            return score.mark.is_precedent
        is_a_resubmission_with_no_fellow = not score.is_group_followed
        return score.follows_group or is_a_resubmission_with_no_fellow

    def readers_after(self, offer: Offer) -> Counter[str]:
        """If that offer is kept: how many of the card's answers will have each comment."""
        put_on_all = self.score.former_comments | self._brought_by(offer)  # by `do_take_offer`
        readers: Counter[str] = Counter()
        for score in self.card.scores:
            comments = (score.comments | put_on_all).values()
            readers.update(dict.fromkeys(comments, 1))  # once, even if two are worded alike
        return readers

    def do_tick(self, form: Form) -> Changes:
        return self._each(lambda score: edits.with_item_toggled(score, form["item"]))

    def do_full(self, form: Form) -> Changes:
        """A written answer gets its whole rubric, so that one item can then be taken back."""
        if self.score.full_ticks and self.score.question.is_written:
            return self._setting(points=None, start=0, ticks=self.score.full_ticks)
        return self._setting(points=self.score.question.points, ticks=[], follows=[])

    def do_zero(self, form: Form) -> Changes:
        return self._setting(points=0.0, ticks=[], follows=[])

    def do_points(self, form: Form) -> Changes:
        points = number_in(form, "points", 0, self.score.question.points)
        return self._setting(points=points, follows=[]) | self._adding_comment(form, "reason")

    def do_keep(self, form: Form) -> Changes:
        return self._each(edits.kept_mark) | self._keeping_former_comments()

    def do_take_offer(self, form: Form) -> Changes:
        (offer,) = (one for one in self.score.offers if one.action_id == form["action"])
        changes = self._each(lambda score: edits.kept_mark(score, offer.mark))
        if self.marks_the_group and offer.mark.is_precedent:
            changes |= edits.joining_group(self.score, offer)
        for comment in self._brought_by(offer):
            changes |= edits.commenting_group(self.score, comment, is_on=True)
        return changes | self._keeping_former_comments()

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
        """Clear the points, and leave the comments."""
        if not self.score.membership.is_on_its_own:
            return self._each(lambda score: Mark(score.fingerprint))
        changes: Changes = {}
        for row, score in self._members:  # without its own mark, it has its group's again
            changes["mark", row.page, self.card.question] = None
            changes |= edits.dropping_lapsed_comments(row, score)
        return changes

    def do_separate(self, form: Form) -> Changes:
        apart = replace(edits.current_mark(self.score), is_apart=True, is_precedent=False)
        return edits.marking(self.shown, self.score, apart)

    def do_toggle_comment(self, form: Form) -> Changes:
        key = form["id"]
        if key not in comments_on(self.card.question, self.state):
            raise ValueError(text("desk.replaced"))
        return self._commenting(key, is_on=key not in self.score.comments)

    def do_comment(self, form: Form) -> Changes:
        """Add a comment. A number stands for the item or the comment that the screen numbered."""
        listed, typed = json.loads(form["listed"]), form["comment"].strip()
        if not (typed.isdecimal() and 1 <= int(typed) <= len(listed)):
            return self._adding_comment(form, "comment")
        key = listed[int(typed) - 1]
        if key in self.score.rubric:
            return self.do_tick({"item": key})
        return self.do_toggle_comment({"id": key})

    def do_rubric(self, form: Form) -> Changes:
        return RubricForm(self.score, self.state).changes(form)

    @property
    def _members(self) -> list[tuple[Row, Score]]:
        return list(zip(self.card.rows, self.card.scores, strict=True))

    def _adding_comment(self, form: Form, field: str) -> Changes:
        """Put on the comment that is typed in that field, and keep it for reuse."""
        name, words = self.card.question, _words_in(form, field)
        if not words:
            return {}
        for key, known in comments_on(name, self.state).items():
            if known == words:
                return self._commenting(key, is_on=True)
        key = new_key(self.state, ("comment", name), words)[-1]
        return {("comment", name, key): words} | self._commenting(key, is_on=True)

    def _brought_by(self, offer: Offer) -> dict[str, str]:
        """The comments that the group gains when it keeps that offer, by id."""
        if not self.marks_the_group:
            return {}
        comments = comments_on(self.card.question, self.state)
        return {key: words for key, words in comments.items() if self._comes_with(offer, key)}

    def _comes_with(self, offer: Offer, comment: str) -> bool:
        name = self.card.question
        key = ("commented", offer.owner, name, comment)
        version = self.state.get(*key)
        was_taken_off = self.state.get("commented", self.score.group, name, comment) is False
        if was_taken_off or not version:
            return False
        if offer.mark.is_precedent:
            card = self.state.standing()[key][-1].card
            is_personal = not card or Position(*card).is_in_a_submission
            return version == offer.mark.judged and not is_personal
        # Members of the offer's group have the comment already; a newcomer does not.
        return any(offer.owner not in one.membership.former_groups for one in self.card.scores)

    def _keeping_former_comments(self) -> Changes:
        changes: Changes = {}
        for comment in self.score.former_comments:
            changes |= self._commenting(comment, is_on=True)
        return changes

    def _commenting(self, comment: str, is_on: bool) -> Changes:
        """Comments leave the points alone, so they settle no disagreement and start none."""
        changes: Changes = {}
        for row, score in self._members:
            changes |= edits.commenting(row, score, [comment], is_on)
        if self.marks_the_group:
            changes |= edits.commenting_group(self.score, comment, is_on)
        return changes

    def _setting(self, **parts: Any) -> Changes:
        return self._each(lambda score: replace(edits.current_mark(score), **parts))

    def _each(self, new_mark: Callable[[Score], Mark]) -> Changes:
        if self.marks_the_group:
            return edits.marking_group(self.card.rows, self.card.question, new_mark(self.score))
        changes: Changes = {}
        for row, score in self._members:
            mark = replace(new_mark(score), is_precedent=self._sets_a_precedent)
            changes |= edits.marking(row, score, mark)
        return changes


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
        total = number_in(form, "points", 0, self.row.max_points)
        return edits.setting_total(self.row, total) | self.do_comment(form)

    def do_comment(self, form: Form) -> Changes:
        return {("remark", self.row.page): _words_in(form, "comment") or None}

    def do_late(self, form: Form) -> Changes:
        if "%" in form["points"]:
            return edits.taking_off(self.row, 0, number_in(form, "points", 0, 100, unit="%"))
        return edits.taking_off(self.row, number_in(form, "points", 0, self.row.max_points))

    def do_clear(self, form: Form) -> Changes:
        return dict.fromkeys(self.row.decisions_on_the_whole)

    def do_remove(self, form: Form) -> Changes:
        return edits.removing(self.row) if self.row.entry.is_gone else {}


def taking_sides(card: Card, state: State, action_id: str) -> Changes:
    """Settle the card's disagreements as that action would have them."""
    changes = {
        key: action.changes[key]
        for key in card.disputes
        for action in state.disputes[key]
        if action.id == action_id
    }
    for row in card.rows:
        key = ("mark", row.page, card.question)
        if changes.get(key) and row.scores[card.question].membership.is_on_its_own:
            changes[key] = _as_it_says(Mark(**changes[key]), row.scores[card.question]).stored()
    return changes


def _as_it_says(side: Mark, score: Score) -> Mark:
    """The side, as the answer's own mark unless its group still has those points.

    If the side is a copy of the group's 1, and the group now has 2, the copy would give 2.
    """
    present = score.group_mark
    is_up_to_date = present and score.gives_the_same(present, side)
    return side if is_up_to_date and side.copy_of == score.group else replace(side, copy_of="")


def _words_in(form: Form, field: str) -> str:
    """A bare number is a slip: the student must not read "12" as a comment."""
    words = form.get(field, "").strip()
    if read_number(words.lstrip("+-−")) is not None:
        raise FieldError(field, text("desk.not_a_comment", value=words))
    return words
