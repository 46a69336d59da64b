"""One request of the browser: do what it asks, and say what to show next."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import WHOLE, Cards, Position
from coursetools.grading.desk.forms import Form
from coursetools.grading.desk.keys import AnswerKeys, SubmissionKeys, taking_sides
from coursetools.grading.desk.route import Route
from coursetools.grading.desk.shares import SHARES, Plan, sharing
from coursetools.grading.desk.view import Refusal, View, team_html
from coursetools.grading.mark.decisions.gradebook import GradeBook, version_of
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.spreadsheet import GRADES
from coursetools.grading.mark.results import ANSWERS
from coursetools.grading.people import fold
from coursetools.grading.platforms.interface import UPLOAD
from coursetools.grading.report.files import withdraw_upload, write_results
from coursetools.grading.report.wording import effect_text

MOST_MATCHES_LISTED = 8


@dataclass
class Session:
    book: GradeBook
    trouble: str = ""  # why the results could not be written
    _written_from: list[object] = field(default_factory=list)
    _last_route: tuple[list[Row], Route] | None = None

    def catch_up(self) -> None:
        """Write the results if a journal has changed, here or elsewhere, or `grades.csv` has.

        Only the lead's desk does. In a synced folder, several would write over each other's.
        """
        if not self.trouble and self._written_from == self._inputs() + self._outputs():
            return
        try:
            inputs = self._inputs()  # a file that is synced from now on is news
            with self.book.locked():
                if self._is_lead:
                    write_results(self.book)
                self.trouble, self._written_from = "", inputs + self._outputs()
        except (ValueError, OSError) as error:
            self.trouble = text("desk.behind", error=error)

    def team(self) -> str:
        """The HTML of how far each marker has got."""
        with self.book.locked():
            return team_html(self._route())

    def answer(self, request: dict[str, Any]) -> str:
        """The HTML to show. `request` has the position, what was seen there, a key and its form."""
        action, form = request.get("do", ""), request.get("form", {})
        shows_names = request.get("names", False)
        if action == "names":
            shows_names = not shows_names
        found = request.get("found", "")  # the row that was last searched for by name
        with self.book.locked():
            position = self._known(request.get("position"))
            message, refusal = "", None
            try:
                if moved := _moved(action, form, position, self._route()):
                    if action == "onward" and moved == position:
                        message = text("desk.nothing_else")
                    position = moved
                    found = position.row if action == "find" else found
                else:
                    position, message = self._saved(action, form, position, request.get("seen"))
            except (ValueError, OSError) as error:
                message, refusal = str(error), Refusal(action, form, error)
            if restored := self.book.journal.restored:
                message += " " + text("desk.restored", count=restored)
                self.book.journal.restored = 0
            position = self._known(position)
            view = View(self.book, self._route(), position, shows_names, found, refusal)
            return view.html(message, bool(refusal or restored), self.trouble)

    def _saved(
        self, action: str, form: Form, position: Position, seen: str | None
    ) -> tuple[Position, str]:
        """Save what the key does. Return where that leads, and what to say."""
        journal, before = self.book.journal, self.book.journal.state
        if action == "undo":
            position, message = self._undo(position)
        elif action == "share":
            plan = sharing(_typed_shares(form), self._route().cards, journal.author)
            journal.record(plan, position)
            message = text("desk.saved")
        else:
            message = self._act(action, form, position, seen)
        is_upload_stale = journal.state is not before and not self._is_lead
        if is_upload_stale and (self.book.folder / UPLOAD).exists():
            withdraw_upload(self.book)  # the lead's desk writes it again
        return position, message

    def _act(self, action: str, form: Form, position: Position, seen: str | None) -> str:
        """Save what the key does to the card, and return what that did to the total."""
        journal, cards = self.book.journal, self._route().cards
        card, row = cards.card(position), cards.rows[position.row]
        if seen != card.seen:
            raise ValueError(text("desk.replaced"))
        if action == "take":
            changes = taking_sides(card, journal.state, form["action"])
        elif card.kind == "submission":
            changes = getattr(SubmissionKeys(row), f"do_{action}")(form)
        else:
            keys = AnswerKeys(card, row, journal.state, position.is_in_a_submission)
            changes = getattr(keys, f"do_{action}")(form)
        if not journal.record(changes, position):
            return text("desk.nothing_new")
        rows = self._route().cards.rows
        if any(key[0] == "item" for key in changes):
            return f"{text('desk.saved')} {_effect_on_the_class(cards.rows, rows)}"
        effect = effect_text(row, rows[position.row], card.question) if position.row in rows else ""
        return f"{text('desk.saved')} {effect}"

    def _undo(self, position: Position) -> tuple[Position, str]:
        action = self.book.journal.undo()
        if action is None:
            return position, text("desk.no_undo")
        if action.card:
            return Position(*action.card), text("desk.undone")
        is_a_plan = SHARES in action.changes
        return position, text("desk.sharing_undone" if is_a_plan else "desk.import_undone")

    def _known(self, position: Any) -> Position:
        """The position, unless a run of `grade` or a removal has taken its row away."""
        route = self._route()
        return (
            Position(*position) if position and position[1] in route.cards.rows else route.start()
        )

    def _route(self) -> Route:
        rows, journal = self.book.rows(), self.book.journal
        if self._last_route is None or self._last_route[0] is not rows:
            self._last_route = rows, Route(Cards(rows, journal.state), journal.author)
        return self._last_route[1]

    @property
    def _is_lead(self) -> bool:
        return Plan.of(self.book.journal.state).is_led_by(self.book.journal.author)

    def _inputs(self) -> list[object]:
        return list(map(version_of, [self.book.folder / ANSWERS, *self.book.journal.files()]))

    def _outputs(self) -> list[object]:
        return [version_of(self.book.folder / name) for name in (GRADES, UPLOAD)]


def _typed_shares(form: Form) -> dict[str, str]:
    return {field.removeprefix("share:"): names for field, names in form.items()}


def _effect_on_the_class(before: dict[str, Row], after: dict[str, Row]) -> str:
    pairs = [(before[key], row) for key, row in after.items() if key in before]
    moved = sum(old.total != new.total for old, new in pairs)
    reopened = sum(len(new.waiting) > len(old.waiting) for old, new in pairs)
    sentences = [text("effects.totals_moved", count=moved)]
    if reopened:
        sentences.append(text("effects.reopened", count=reopened))
    return " ".join(sentences)


def _moved(action: str, form: Form, position: Position, route: Route) -> Position | None:
    """Where a key that changes no mark leads. None for any other key."""
    match action:
        case "" | "names":
            return position
        case "onward":
            return route.onward(position)
        case "next" | "previous":
            return route.cards.beside(position, 1 if action == "next" else -1)
        case "section":
            return route.start(form["section"])
        case "go":
            return Position(form["section"], form["row"], form["question"])
        case "find":
            key = _find_student(form["student"], route.cards)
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
    whole_names = [key for key in matches if fold(cards.rows[key].entry.name).split() == words]
    if len(whole_names) == 1:
        return whole_names[0]
    if not matches:
        raise ValueError(text("desk.nobody"))
    if len(matches) > 1:
        names = ", ".join(sorted(matches.values())[:MOST_MATCHES_LISTED])
        raise ValueError(text("desk.which_student", names=names))
    return next(iter(matches))
