"""Who marks what. The plan is one value of the journal, so it travels with the marks.

Each question may have its own markers, and the rest is dealt out in batches. Whoever made
the plan leads: they get the disagreements, the decisions on submissions, and what is not shared.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import cycle

from coursekit.common.language import text
from coursetools.grading.desk.cards import Card, Cards
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.actions import Changes, State
from coursetools.grading.people import fold

SHARES = ("shares",)
THE_REST = ""  # in place of a question: all those that the plan does not name


@dataclass(frozen=True)
class Share:
    markers: list[str]
    batches: dict[str, str]  # the marker of each piece of work that was open when it was shared

    def marker_of(self, card: Card) -> str:
        """Other work goes by a digest: each copy finds the same marker, and nothing dealt moves."""
        piece = _piece_of_work(card)
        return self.batches.get(piece) or self.markers[int(piece, 16) % len(self.markers)]


@dataclass(frozen=True)
class MarkerProgress:
    name: str
    marked: int  # answers that have their mark
    left: int
    unexplained: int  # marks in their share that lack a reason


@dataclass(frozen=True)
class Plan:
    shares: dict[str, Share]  # by question; empty if the work is not shared out
    lead: str = ""  # empty if they gave no name

    @staticmethod
    def of(state: State) -> "Plan":
        stored = state.get(*SHARES)
        if stored is None:
            return Plan({})
        shares = {question: Share(**share) for question, share in stored["shares"].items()}
        return Plan(shares, stored["lead"])

    @property
    def markers(self) -> list[str]:
        """The lead, then the others."""
        names = [self.lead, *(name for share in self.shares.values() for name in share.markers)]
        return _without_repeats(names)

    def known_as(self, author: str) -> str | None:
        """The plan's spelling of that name, or None. With no name, one is the lead."""
        if not author:
            return self.lead
        return next((name for name in self.markers if fold(name) == fold(author)), None)

    def is_led_by(self, author: str) -> bool:
        """With no plan, every marker leads."""
        return not self.shares or self.known_as(author) == self.lead

    def marker_of(self, card: Card) -> str:
        share = self.shares.get(card.question) or self.shares.get(THE_REST)
        return share.marker_of(card) if share and _can_be_shared(card) else self.lead

    def cards_of(self, author: str, cards: list[Card]) -> list[Card]:
        if not self.shares:
            return cards
        marker = self.known_as(author)
        return [card for card in cards if self.marker_of(card) == marker]

    def progress(self, cards: Cards) -> list[MarkerProgress]:
        """How far each has got. Empty while one person has marked alone."""
        marked = Counter[str]()
        for key, actions in cards.state.standing().items():
            if key[0] == "mark" and key[1] in cards.key_of and actions[-1].changes[key]:
                known = self.known_as(actions[-1].author)
                marked[actions[-1].author if known is None else known] += 1
        left, unexplained = Counter[str](), Counter[str]()
        for card in cards.all if self.shares else []:
            if card.is_open:
                left[self.marker_of(card)] += len(card.rows)
            elif card.lacks_a_reason:
                unexplained[self.marker_of(card)] += len(card.rows)
        names = list(dict.fromkeys([*(self.markers if self.shares else []), *sorted(marked)]))
        everyone = [
            MarkerProgress(name, marked[name], left[name], unexplained[name]) for name in names
        ]
        return everyone if self.shares or len(everyone) > 1 else []


def sharing(typed: dict[str, str], cards: Cards, author: str) -> Changes:
    """A new plan, from the names typed for each question. It deals out what is left to mark."""
    earlier = Plan.of(cards.state)
    if not earlier.is_led_by(author):
        raise ValueError(text("desk.lead_shares", lead=shown_name(earlier.lead)))
    lead = author or earlier.lead
    if unknown := [name for name in typed if name not in (THE_REST, *cards.questions)]:
        known = ", ".join(cards.questions)
        raise ValueError(text("desk.unknown_question", name=unknown[0], known=known))
    listed = {question: _names_in(names) for question, names in typed.items()}
    everyone = _without_repeats([lead, *(name for names in listed.values() for name in names)])
    spelling = {fold(name): name for name in everyone}
    planned = {question for question, names in listed.items() if names}
    shares = {}
    for question in sorted(planned):
        markers = [spelling[fold(name)] for name in listed[question]]
        covered = set(cards.questions) - planned if question == THE_REST else {question}
        work = [card for card in cards.all if card.question in covered and card.is_open]
        shares[question] = vars(Share(markers, _batches(markers, work)))
    return {SHARES: {"lead": lead, "shares": shares} if shares else None}


def shown_name(marker: str) -> str:
    """Whoever marks without a name is the teacher."""
    return marker or text("desk.the_teacher")


def progress_text(progress: MarkerProgress, plan: Plan) -> str:
    name = shown_name(progress.name)
    if not plan.shares:
        return text("desk.has_marked", name=name, marked=progress.marked)
    words = text("desk.progress", name=name, marked=progress.marked, left=progress.left)
    if progress.unexplained:
        words += text("desk.progress_unexplained", count=progress.unexplained)
    return words


def _batches(markers: list[str], work: list[Card]) -> dict[str, str]:
    pieces = dict.fromkeys(_piece_of_work(card) for card in work if _can_be_shared(card))
    return dict(zip(pieces, cycle(markers)))


def _piece_of_work(card: Card) -> str:
    """One name for a whole group, so that its late or separated members stay with its marker."""
    return digest([card.scores[0].group or card.rows[0].page, card.question])


def _can_be_shared(card: Card) -> bool:
    return card.kind == "answer" and not card.disputes


def _names_in(typed: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split("[,;]", typed)]
    return _without_repeats([name for name in names if fold(name)])


def _without_repeats(names: list[str]) -> list[str]:
    """The first spelling of each name: "ana" is Ana."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return list(first.values())
