"""One request of the browser: do what it asks, and say what to show next."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import WHOLE, Cards, Position
from coursetools.grading.desk.keys import AnswerKeys, Form, SubmissionKeys
from coursetools.grading.desk.view import View
from coursetools.grading.mark.decisions.gradebook import GradeBook, version_of
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import GRADES
from coursetools.grading.people import fold
from coursetools.grading.report.files import write_results
from coursetools.grading.report.wording import effect_text

MOST_MATCHES_LISTED = 8


@dataclass
class Session:
    book: GradeBook
    trouble: str = ""  # why the results could not be written
    _written_from: list[object] = field(default_factory=list)
    _last_cards: tuple[list[Row], Cards] | None = None

    def catch_up(self) -> None:
        """Write the results if a journal has changed, here or elsewhere, or `grades.csv` has."""
        if not self.trouble and self._written_from == self._versions():
            return
        try:
            with self.book.locked():
                journals = self._versions()[1:]  # a file that is synced from now on is news
                write_results(self.book)
                self.trouble, self._written_from = "", self._versions()[:1] + journals
        except (ValueError, OSError) as error:
            self.trouble = text("desk.behind", error=error)

    def answer(self, request: dict[str, Any]) -> str:
        """The HTML to show. `request` has the position, what was seen there, a key and its form."""
        action, form = request.get("do", ""), request.get("form", {})
        shows_names = request.get("names", False) != (action == "names")
        with self.book.locked():
            position = self._known(request.get("position"))
            message, is_warning = "", False
            try:
                if moved := _moved(action, form, position, self._cards()):
                    position = moved
                elif action == "undo":
                    position, message = self._undo(position)
                else:
                    message = self._act(action, form, position, request.get("seen"))
            except (ValueError, OSError) as error:
                message, is_warning = str(error), True
            if restored := self.book.journal.restored:
                message += " " + text("desk.restored", count=restored)
                self.book.journal.restored, is_warning = 0, True
            view = View(self.book, self._cards(), self._known(position), shows_names)
            return view.html(message, is_warning, self.trouble)

    def _act(self, action: str, form: Form, position: Position, seen: str | None) -> str:
        """Save what the key does, and return what that did to the total."""
        journal, cards = self.book.journal, self._cards()
        card, row = cards.card(position), cards.rows[position.row]
        if seen != card.seen:
            raise ValueError(text("desk.replaced"))
        is_whole = card.question == WHOLE
        keys = SubmissionKeys(row) if is_whole else AnswerKeys(card, row, journal.state)
        is_new = journal.record(getattr(keys, f"do_{action}")(form), position)
        after = self._cards().rows.get(position.row)
        effect = effect_text(row, after, card.question) if after else ""
        return f"{text('desk.saved' if is_new else 'desk.nothing_new')} {effect}"

    def _undo(self, position: Position) -> tuple[Position, str]:
        action = self.book.journal.undo()
        if action is None:
            return position, text("desk.no_undo")
        if action.card:
            return Position(*action.card), text("desk.undone")
        return position, text("desk.import_undone")

    def _known(self, position: Any) -> Position:
        """The position, unless a run of `grade` or a removal has taken its row away."""
        cards = self._cards()
        return Position(*position) if position and position[1] in cards.rows else cards.start()

    def _cards(self) -> Cards:
        rows = self.book.rows()
        if self._last_cards is None or self._last_cards[0] != rows:
            self._last_cards = rows, Cards(rows)
        return self._last_cards[1]

    def _versions(self) -> list[object]:
        paths = [self.book.folder / GRADES, *self.book.journal.files()]
        return [version_of(path) for path in paths]


def _moved(action: str, form: Form, position: Position, cards: Cards) -> Position | None:
    """Where a key that changes no mark leads. None for any other key."""
    match action:
        case "" | "names":
            return position
        case "onward":
            return cards.onward(position)
        case "next" | "previous":
            return cards.beside(position, 1 if action == "next" else -1)
        case "section":
            return cards.start(form["section"])
        case "go":
            return Position(form["section"], form["row"], form["question"])
        case "find":
            key = _find_student(form["student"], cards)
            return Position(f"@{key}", key, WHOLE)
    return None


def _find_student(typed: str, cards: Cards) -> str:
    """The key of the row that has this very name, or of the only one that has these words."""
    words, matches = fold(typed).split(), {}
    for key, row in cards.rows.items():
        known_as = fold(" ".join([row.label, *row.entry.members, *row.entry.students]))
        if fold(row.label).split() == words:
            return key
        if all(word in known_as for word in words):
            matches[key] = row.label
    if not matches:
        raise ValueError(text("desk.nobody"))
    if len(matches) > 1:
        names = ", ".join(sorted(matches.values())[:MOST_MATCHES_LISTED])
        raise ValueError(text("desk.which_student", names=names))
    return next(iter(matches))
