"""One request of the browser: do what it asks, and say what to show next."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.actions import OnAnswer, OnSubmission
from coursetools.grading.desk.cards import WHOLE, Cards, Place
from coursetools.grading.desk.view import View
from coursetools.grading.mark.book import Book
from coursetools.grading.mark.gradebook import GRADES
from coursetools.grading.mark.graded import load_graded
from coursetools.grading.mark.rows import Row
from coursetools.grading.release.roster import fold
from coursetools.grading.report.results import write_results


@dataclass
class Sitting:
    book: Book
    is_behind: bool = True  # the results do not show every mark yet
    trouble: str = ""  # why they could not be written
    _last_saved: int | None = None
    _last_cards: tuple[list[Row], Cards] | None = None

    @staticmethod
    def open(folder: Path) -> "Sitting":
        if (graded := load_graded(folder)) is None:
            raise ValueError(text("desk.not_results", folder=folder))
        sitting = Sitting(Book(folder, graded))
        with sitting.book.held():  # a damaged journal is reported before anything starts
            return sitting

    def catch_up(self) -> None:
        """Write the results, if a mark was given here or grades.csv was saved."""
        if not self.is_behind and self._last_saved == self._saved():
            return
        try:
            with self.book.held():
                write_results(self.book)
                self.is_behind, self.trouble, self._last_saved = False, "", self._saved()
        except (ValueError, OSError) as error:
            self.is_behind, self.trouble = True, text("desk.behind", error=error)

    def answer(self, request: dict[str, Any]) -> str:
        """`request` has the place on the screen, what was seen there, the action and its form."""
        book, action, form = self.book, request.get("do", ""), request.get("form", {})
        names = request.get("names", False) != (action == "names")
        with book.held():
            try:  # what was typed in the grade book comes before what is done now
                book.take_typing()
            except (ValueError, OSError) as error:
                self.trouble = text("desk.behind", error=error)
            cards = self._cards()
            place = _known(request.get("place"), cards)
            try:
                moved, said = _moved(action, form, place, cards), ""
                if moved is None:
                    moved, said = self._act(action, form, place, cards, request.get("seen"))
                    cards = self._cards()
                place = _known(moved, cards)
            except (ValueError, OSError) as error:
                said = f"⚠ {error}"
            messages, book.notices = [said, *book.notices], []
            return View(book, cards, place, names).html(messages, self.trouble)

    def _act(
        self, action: str, form: dict[str, str], place: Place, cards: Cards, seen: str | None
    ) -> tuple[Place, str]:
        journal, card, row = self.book.journal, cards.card(place), cards.rows[place.row]
        if action == "undo":
            step = journal.undo()
            self.is_behind = True
            return (
                (Place(*step.place), text("desk.undone")) if step else (place, text("desk.no_undo"))
            )
        if seen != card.seen:
            raise ValueError(text("desk.replaced"))
        actions = (
            OnSubmission(row, journal) if card.column == WHOLE else OnAnswer(card, row, journal)
        )
        journal.record(getattr(actions, f"do_{action}")(form), list(place))
        self.is_behind = True
        return place, text("desk.saved")

    def _cards(self) -> Cards:
        rows = self.book.rows()
        if self._last_cards is None or self._last_cards[0] != rows:
            self._last_cards = rows, Cards(rows)
        return self._last_cards[1]

    def _saved(self) -> int | None:
        path = self.book.folder / GRADES
        return path.stat().st_mtime_ns if path.exists() else None


def _known(place: Any, cards: Cards) -> Place:
    """A run of `grade`, or a removal, may have taken its row away."""
    return Place(*place) if place and place[1] in cards.rows else cards.start()


def _moved(action: str, form: dict[str, str], place: Place, cards: Cards) -> Place | None:
    """Where an action that changes no mark leads."""
    match action:
        case "" | "names":
            return place
        case "onward":
            return cards.onward(place)
        case "next" | "previous":
            return cards.beside(place, 1 if action == "next" else -1)
        case "section":
            return cards.start(form["section"])
        case "go":
            return Place(form["section"], form["row"], form["column"])
        case "find":
            return _found(form["student"], cards)
    return None


def _found(typed: str, cards: Cards) -> Place:
    words, matches = fold(typed).split(), {}
    for key, row in cards.rows.items():
        known_as = fold(" ".join([row.label, *row.entry.members, *row.entry.students]))
        if fold(row.label).split() == words:
            return Place(f"@{key}", key, WHOLE)
        if all(word in known_as for word in words):
            matches[key] = row.label
    if len(matches) != 1:
        listed = ", ".join(sorted(matches.values())[:8])
        raise ValueError(text("desk.which_student" if matches else "desk.nobody", names=listed))
    (key,) = matches
    return Place(f"@{key}", key, WHOLE)
