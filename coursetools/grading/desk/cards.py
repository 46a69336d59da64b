"""What there is to look at, and in which order. A card is one answer, or a group of like ones."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score

DECISIONS = "!"  # a section is this, a question's name, or "@" and a row's key
WHOLE = ""  # in place of a question, on the card about a submission as a whole


class Position(NamedTuple):
    section: str
    row: str  # a digest, so that the page holds no name
    question: str

    @property
    def is_in_a_submission(self) -> bool:
        return self.section.startswith("@")


@dataclass(frozen=True)
class Card:
    question: str
    rows: list[Row]  # an action applies to them all
    is_open: bool  # it waits for the teacher
    is_decision: bool  # it stands in the section of decisions
    order: tuple[int | str, ...]

    @property
    def scores(self) -> list[Score]:
        return [row.scores[self.question] for row in self.rows]

    @property
    def seen(self) -> str:
        """A digest that changes if the answer, or somebody's mark on it, changes behind it."""
        if self.question == WHOLE:
            row = self.rows[0]
            asked = [note.kind for note in row.to_decide]
            return digest([row.entry.fingerprint, asked, row.total])
        marks = [score.saved and vars(score.saved) for score in self.scores]
        answers = [[score.fingerprint, score.is_disputed] for score in self.scores]
        return digest([[row.page for row in self.rows], answers, marks])


class Cards:
    def __init__(self, rows: list[Row]) -> None:
        # The order of the digests is the same in each session, and tells nothing of the names.
        by_key = {digest(row.page): row for row in rows}
        self.rows = {key: by_key[key] for key in sorted(by_key)}
        self.key_of = {row.page: key for key, row in self.rows.items()}
        self.number_of = {row.page: number for number, row in enumerate(self.rows.values(), 1)}
        self.questions = list(rows[0].scores)

    @cached_property
    def sections(self) -> dict[str, list[Card]]:
        by_question = {name: self._of_question(name) for name in self.questions}
        cards = [card for found in by_question.values() for card in found]
        cards += map(self._of_submission, self.rows.values())
        decisions = [card for card in cards if card.is_decision]
        return {DECISIONS: sorted(decisions, key=_urgency), **by_question}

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
        groups = [] if position.is_in_a_submission else self.sections[position.question]
        group = next((card for card in groups if row in card.rows), None)
        return group or self._of_rows([row], position.question)

    def position(self, section: str, card: Card) -> Position:
        return Position(section, self.key_of[card.rows[0].page], card.question)

    def start(self, section: str | None = None) -> Position:
        """The first card that is open, in that section or in any; or else the first of all."""
        names = [section] if section else list(self.sections)
        cards = [(name, card) for name in names for card in self.section(name)]
        if not cards:
            return self.start() if section else Position(DECISIONS, next(iter(self.rows)), WHOLE)
        open_cards = [(name, card) for name, card in cards if card.is_open]
        return self.position(*(open_cards or cards)[0])

    def beside(self, position: Position, step: int) -> Position:
        """The next card of the section, or the previous one if `step` is negative."""
        before, after = self.around(position)
        cards = after[:1] if step > 0 else before[-1:]
        return self.position(position.section, cards[0]) if cards else position

    def onward(self, position: Position) -> Position:
        """The next card that is open. Among cards that need no mark, simply the next."""
        here = self.card(position)
        is_marking = position.section == DECISIONS or here.is_decision or _is_written(here)
        if position.is_in_a_submission or not is_marking:
            return self.beside(position, 1)
        before, after = self.around(position)
        cards = [(position.section, card) for card in after + before]
        for name, others in self.sections.items():
            if name != position.section:
                cards += [(name, card) for card in others]
        for name, card in cards:
            if card.is_open and card.order != here.order:
                return self.position(name, card)
        return self.beside(position, 1)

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
            if row.entry.answers or score.saved or score.is_disputed:
                groups[_likeness(score) or row.page].append(row)
        cards = [self._of_rows(rows, name) for rows in groups.values()]
        return sorted(cards, key=lambda card: card.order)

    def _of_rows(self, rows: list[Row], name: str) -> Card:
        row, score = rows[0], rows[0].scores[name]
        is_asked_again = score.is_outdated or score.is_overtaken or score.is_disputed
        is_decision = is_asked_again or _is_held(row, score)
        where = (self.questions.index(name), score.question.task)
        return Card(
            name,
            rows,
            is_open=any(one.scores[name] in one.waiting for one in rows),
            is_decision=is_decision and not score.question.is_dropped,
            order=(*where, _rank(score), -len(rows), self.number_of[row.page]),
        )

    def _of_submission(self, row: Row) -> Card:
        entry = row.entry
        is_lateness_open = entry.is_late and not (row.penalty or row.set_total)
        is_absence_open = not (entry.answers or row.is_final or row.is_confirmed("missing"))
        is_open = bool(row.to_decide or is_lateness_open or is_absence_open)
        was_decided = bool(row.decisions_on_the_whole)
        is_decision = is_open or was_decided or entry.is_late or not entry.answers
        return Card(WHOLE, [row], is_open, is_decision, order=(-1, self.number_of[row.page]))


def _is_written(card: Card) -> bool:
    return card.question != WHOLE and card.scores[0].question.is_written


def _is_held(row: Row, score: Score) -> bool:
    if score.answer is None:  # the notebook was run, but this question's numbers are not known
        return bool(row.entry.answers)
    return bool(score.answer.hold or score.answer.proposal)


def _rank(score: Score) -> int:
    """Within a question: what is to be read, then the failures, the blanks, and the right."""
    if score.answer is None or score.answer.share is None:
        return 0
    if score.answer.share == 1:
        return 3
    return 2 if score.verdict_status == "unanswered" else 1


def _urgency(card: Card) -> tuple[int | str, ...]:
    """Among decisions: held answers, changed ones, doubts on a submission, late work, absences."""
    row = card.rows[0]
    if card.question != WHOLE:
        urgency = 0 if _is_held(row, card.scores[0]) else 1
    elif not row.entry.fingerprint:
        urgency = 4
    else:
        urgency = 3 if row.entry.is_late else 2
    return (urgency, *card.order)


def _likeness(score: Score) -> str:
    """Equal for answers that can be marked at once, and have the same mark so far. Else empty."""
    answer, mark = score.answer, score.mark
    if answer is None or score.is_outdated or score.is_disputed or (mark and mark.is_apart):
        return ""
    if answer.hold:
        return ""
    if answer.proposal:
        way = "follow-through"
    elif score.question.is_written and score.verdict_status == "unanswered":
        way = "blank"
    elif score.is_overtaken and answer.share == 1:  # those marked together under a wrong key
        way = "right"
    else:
        way = answer.signature
    return way and repr((score.question.task, way, mark and replace(mark, judged="")))
