"""What there is to look at, in order: an answer or a group of like ones, a submission, a rubric."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.actions import Key, State
from coursetools.grading.mark.decisions.reasons import asks_for_a_reason, total_lacks_a_reason
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score

DECISIONS = "!"  # a section is this, a question's name, or "@" and a row's key
WHOLE = ""  # in place of a question, on the card about a submission as a whole
RUBRIC = "#"  # before a question, on the card about a disagreement on its rubric


class Position(NamedTuple):
    section: str
    row: str  # a digest, so that the page holds no name
    question: str

    @property
    def is_in_a_submission(self) -> bool:
        return self.section.startswith("@")


@dataclass(frozen=True)
class Card:
    kind: Literal["answer", "submission", "rubric"]
    question: str
    rows: list[Row]  # an action applies to them all
    order: tuple[int | str, ...]
    is_open: bool  # it waits for a mark or a decision
    is_decision: bool  # it stands in the section of decisions
    lacks_a_reason: bool = False
    disputes: tuple[Key, ...] = ()  # its keys on which markers disagree

    @property
    def scores(self) -> list[Score]:
        return [row.scores[self.question] for row in self.rows]

    @property
    def seen(self) -> str:
        """A digest that changes if the answer, or somebody's mark on it, changes behind it."""
        if self.kind == "submission":
            row = self.rows[0]
            asked = [note.kind for note in row.to_decide]
            return digest([row.entry.fingerprint, asked, row.total, row.action_ids])
        if self.kind == "rubric":
            return digest(self.disputes)
        marks = [score.saved and vars(score.saved) for score in self.scores]
        offers = [offer.action_id for offer in self.scores[0].offers]
        answers = [[score.fingerprint, score.rivals, score.comments] for score in self.scores]
        return digest([[row.page for row in self.rows], answers, marks, offers])


class Cards:
    def __init__(self, rows: list[Row], state: State) -> None:
        # The order of the digests is the same on each desk, and tells nothing of the names.
        by_key = {digest(row.page): row for row in rows}
        self.rows = {key: by_key[key] for key in sorted(by_key)}
        self.key_of = {row.page: key for key, row in self.rows.items()}
        self.number_of = {row.page: number for number, row in enumerate(self.rows.values(), 1)}
        self.questions = list(rows[0].scores)
        self.state = state

    @cached_property
    def sections(self) -> dict[str, list[Card]]:
        by_question = {name: self._of_question(name) for name in self.questions}
        cards = [card for found in by_question.values() for card in found]
        cards += map(self._of_submission, self.rows.values())
        cards += self._of_disputed_rubrics()
        decisions = [card for card in cards if card.is_decision]
        return {DECISIONS: sorted(decisions, key=_urgency), **by_question}

    @cached_property
    def all(self) -> list[Card]:
        """Each card once: a decision on an answer stands in two sections."""
        return list({id(card): card for cards in self.sections.values() for card in cards}.values())

    def section(self, name: str) -> list[Card]:
        if name in self.sections:
            return self.sections[name]
        row = self.rows[name.removeprefix("@")]
        return [self._of_submission(row), *(self._of_rows([row], one) for one in self.questions)]

    def card(self, position: Position) -> Card:
        """The card there. It may have left its section, as a decision does once it is made."""
        row = self.rows[position.row]
        if position.question == WHOLE:
            return self._of_submission(row)
        if position.question.startswith(RUBRIC):
            return self._of_rubric(row, position.question.removeprefix(RUBRIC))
        groups = [] if position.is_in_a_submission else self.sections[position.question]
        group = next((card for card in groups if row in card.rows), None)
        return group or self._of_rows([row], position.question)

    def position(self, section: str, card: Card) -> Position:
        question = RUBRIC + card.question if card.kind == "rubric" else card.question
        return Position(section, self.key_of[card.rows[0].page], question)

    def beside(self, position: Position, step: int) -> Position:
        """The next card of the section, or the previous one if `step` is negative."""
        before, after = self.around(position)
        cards = after[:1] if step > 0 else before[-1:]
        return self.position(position.section, cards[0]) if cards else position

    def around(self, position: Position) -> tuple[list[Card], list[Card]]:
        """The cards of the section that come before this one, and those that come after."""
        rank = _urgency if position.section == DECISIONS else lambda card: card.order
        here, cards = rank(self.card(position)), self.section(position.section)
        before = [card for card in cards if rank(card) < here]
        return before, [card for card in cards if rank(card) > here]

    def _of_question(self, name: str) -> list[Card]:
        groups = defaultdict(list)
        for row in self.rows.values():
            score = row.scores[name]
            if row.entry.answers or score.saved or score.comments or score.is_disputed:
                groups[_card_of(score) or row.page].append(row)
        cards = [self._of_rows(rows, name) for rows in groups.values()]
        return sorted(cards, key=lambda card: card.order)

    def _of_rows(self, rows: list[Row], name: str) -> Card:
        row, score = rows[0], rows[0].scores[name]
        is_decision = _is_asked_again(score) or _is_held(row, score) or _is_near_miss(score)
        owners = [score.group] if score.follows_group else []
        owners += [one.page for one in rows]
        keys = [("mark", owner, name) for owner in owners] if score.rivals else []
        where = (self.questions.index(name), score.question.task)
        return Card(
            "answer",
            name,
            rows,
            order=(*where, _rank(score), -len(rows), self.number_of[row.page]),
            is_open=any(_waits(one, one.scores[name]) for one in rows),
            is_decision=is_decision and not score.question.is_dropped,
            lacks_a_reason=any(asks_for_a_reason(one, one.scores[name]) for one in rows),
            disputes=tuple(key for key in keys if key in self.state.disputes),
        )

    def _of_submission(self, row: Row) -> Card:
        entry = row.entry
        is_lateness_open = entry.is_late and not (row.penalty or row.set_total)
        is_absence_open = not (entry.answers or row.is_final or row.is_confirmed("missing"))
        is_open = bool(row.to_decide or is_lateness_open or is_absence_open)
        was_decided = bool(row.decisions_on_the_whole)
        return Card(
            "submission",
            WHOLE,
            [row],
            order=(-1, self.number_of[row.page]),
            is_open=is_open,
            is_decision=is_open or was_decided or entry.is_late or not entry.answers,
            lacks_a_reason=total_lacks_a_reason(row),
            disputes=tuple(key for key in row.disputed if key[0] in ("total", "penalty")),
        )

    def _of_disputed_rubrics(self) -> list[Card]:
        """One for each task, however many answers have its items."""
        if not any(key[0] in ("item", "comment") for key in self.state.disputes):
            return []
        first_rows: dict[str, tuple[Row, str]] = {}
        for row in self.rows.values():
            for name, score in row.scores.items():
                first_rows.setdefault(score.question.task, (row, name))
        cards = [self._of_rubric(row, name) for row, name in first_rows.values()]
        return [card for card in cards if card.disputes]

    def _of_rubric(self, row: Row, name: str) -> Card:
        task = row.scores[name].question.task
        about = (("item", task), ("comment", name))
        disputes = tuple(key for key in self.state.disputes if key[:2] in about)
        order = (self.questions.index(name), task, -1)
        return Card("rubric", name, [row], order, bool(disputes), True, disputes=disputes)


def _waits(row: Row, score: Score) -> bool:
    if score.is_unjudged_near_miss:
        return row.formula.set_total is None
    if score.has_lapsed_comments:  # the grade does not wait for them
        return True
    is_settled_on_the_rubrics_card = score.has_disputed_item and not score.rivals
    return score in row.waiting and not is_settled_on_the_rubrics_card


def _is_asked_again(score: Score) -> bool:
    has_changed = score.is_outdated or score.is_overtaken or score.has_lapsed_comments
    return has_changed or score.is_offered_a_mark or bool(score.rivals)


def _is_held(row: Row, score: Score) -> bool:
    if score.answer is None:  # the notebook was run, but this question's numbers are not known
        return bool(row.entry.answers)
    return bool(score.answer.hold or score.answer.proposal)


def _is_near_miss(score: Score) -> bool:
    return bool(score.answer and score.answer.near_miss)


def _rank(score: Score) -> int:
    """Within a question: what is to be read, then the failures, the blanks, and the right."""
    if score.answer is None or score.answer.share is None or score.answer.near_miss:
        return 0
    if score.answer.share == 1:
        return 3
    return 2 if score.verdict_status == "unanswered" else 1


def _urgency(card: Card) -> tuple[int | str, ...]:
    """Among decisions: rubrics, held answers, other answers, doubts, late work, absences."""
    row = card.rows[0]
    if card.kind == "rubric":
        urgency = 0
    elif card.kind == "answer":
        urgency = 1 if _is_held(row, row.scores[card.question]) else 2
    elif not row.entry.fingerprint:
        urgency = 5
    else:
        urgency = 4 if row.entry.is_late else 3
    return (urgency, *card.order)


def _card_of(score: Score) -> str:
    """Equal for the answers of one card, or empty for one that stands alone.

    Those that follow a group share a card. So do like answers whose own marks are equal.
    """
    answer, mark = score.answer, score.mark
    if score.follows_group:
        return score.group
    if answer is None or answer.hold or score.is_outdated or (mark and mark.is_apart):
        return ""
    if answer.proposal:
        way = "follow-through"
    elif answer.share == 1 and _is_asked_again(score) and not score.rivals:
        way = f"right {list(score.former_comments)}"  # they were marked together under a wrong key
    elif score.group:
        way = score.group
    else:
        return ""
    mark = mark and replace(mark, judged="")
    return repr((score.question.task, way, score.rivals, score.offers, mark))
