"""Where Enter leads one marker: through their open cards, then those that lack a reason."""

from dataclasses import dataclass
from functools import cached_property

from coursetools.grading.desk.cards import DECISIONS, WHOLE, Card, Cards, Position
from coursetools.grading.desk.shares import Plan

Stop = tuple[str, Card]  # a card, in its section


@dataclass(frozen=True)
class Route:
    cards: Cards
    author: str

    @cached_property
    def plan(self) -> Plan:
        return Plan.of(self.cards.state)

    @cached_property
    def to_do(self) -> dict[str, list[Card]]:
        """This marker's cards that ask for something, by section."""
        return {name: self._to_do(cards) for name, cards in self.cards.sections.items()}

    def start(self, section: str | None = None) -> Position:
        """The first card to do, in that section or in any; or else the first of all."""
        sections = self.cards.sections
        names = [section] if section else list(sections)
        if stop := _first([(name, card) for name in names for card in self.to_do[name]]):
            return self.cards.position(*stop)
        if name := next((name for name in names if sections[name]), None):
            return self.cards.position(name, sections[name][0])
        return self.start() if section else Position(DECISIONS, next(iter(self.cards.rows)), WHOLE)

    def onward(self, position: Position) -> Position:
        """The next card to do. One that was skipped comes again only after all the others.

        With none left, it stays: a key typed ahead must not land on another marker's card.
        """
        if position.is_in_a_submission:
            return self.cards.beside(position, 1)
        here, (before, after) = self.cards.card(position), self.cards.around(position)
        names = list(self.cards.sections)
        at = names.index(position.section)
        other_sections = names[at + 1 :] + names[:at]
        stops = [(position.section, card) for card in self._to_do(after)]
        stops += [(name, card) for name in other_sections for card in self.to_do[name]]
        stops += [(position.section, card) for card in self._to_do(before)]
        # A decision on an answer also stands among its question's cards, and is met only once.
        stops = [
            (name, card)
            for name, card in stops
            if card.order != here.order and (name == DECISIONS or not card.is_decision)
        ]
        stop = _first(stops)
        return self.cards.position(*stop) if stop else position

    def _to_do(self, cards: list[Card]) -> list[Card]:
        asking = [card for card in cards if card.is_open or card.lacks_a_reason]
        return self.plan.cards_of(self.author, asking)


def _first(stops: list[Stop]) -> Stop | None:
    """The first that waits for a mark; failing that, the first that only lacks a reason."""
    open_stops = [(name, card) for name, card in stops if card.is_open]
    return next(iter(open_stops or stops), None)
