"""What the templates of the desk show: the sections, a card, and the marks beside it."""

from dataclasses import dataclass, replace
from functools import cached_property

from coursekit.common.language import text
from coursetools.grading.anonymity import with_names_hidden
from coursetools.grading.desk.cards import DECISIONS, Card, Cards, Position
from coursetools.grading.desk.forms import FieldError, Form
from coursetools.grading.desk.history import CardHistory, HistoryLine, changed_lines
from coursetools.grading.desk.keys import AnswerKeys
from coursetools.grading.desk.route import Route
from coursetools.grading.desk.rubric_form import RubricForm, edited_fields
from coursetools.grading.desk.shares import progress_text, shown_name
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, comments_on
from coursetools.grading.mark.judging.findings import Part
from coursetools.grading.mark.results import AskedQuestion
from coursetools.grading.report.pages import rendered
from coursetools.grading.report.upload import upload_of


@dataclass(frozen=True)
class SectionLink:
    name: str
    question: AskedQuestion | None  # None for the decisions
    has_one_title: bool  # in an exam, each task may have its own
    left: int  # this marker's open cards
    unexplained: int  # their other cards that lack a reason
    is_done: bool  # for every marker


@dataclass(frozen=True)
class Refusal:
    """A key that saved nothing. If it came from a dialog, that opens again as it was left."""

    action: str
    form: Form
    error: Exception

    @property
    def field(self) -> str | None:
        return self.error.field if isinstance(self.error, FieldError) else None


@dataclass(frozen=True)
class View:
    book: GradeBook
    route: Route
    position: Position
    names_are_on: bool
    found: str  # the row that was searched for by name, which there is no point in hiding
    refusal: Refusal | None

    def html(self, message: str, is_warning: bool, trouble: str) -> str:
        state = {
            "position": self.position,
            "seen": self.card.seen,
            "names": self.names_are_on,
            "found": self.found if self.position.is_in_a_submission else "",
        }
        said = {"message": message, "is_warning": is_warning, "trouble": trouble}
        shown = {"view": self, "state": state, "team": team_html(self.route)}
        return str(rendered(f"desk/templates/{self.card.kind}", **shown, **said))

    # The frame

    @property
    def cards(self) -> Cards:
        return self.route.cards

    @property
    def final_count(self) -> int:
        return sum(row.is_final for row in self.cards.rows.values())

    @property
    def has_an_unknown_marker(self) -> bool:
        plan = self.route.plan
        return bool(plan.shares) and plan.known_as(self.route.author) is None

    @property
    def leaves_somebody_out(self) -> bool:
        upload = upload_of(self.book)
        return bool(upload and upload.left_out)

    @cached_property
    def sections(self) -> list[SectionLink]:
        links = []
        for name, cards in self.cards.sections.items():
            question = None if name == DECISIONS else self.book.results.columns[name]
            titles = {card.rows[0].scores[name].question.title for card in cards if question}
            to_do = self.route.to_do[name]
            left, is_done = sum(card.is_open for card in to_do), not any(c.is_open for c in cards)
            if cards:
                link = SectionLink(
                    name, question, len(titles) == 1, left, len(to_do) - left, is_done
                )
                links.append(link)
        return links

    def section_beside(self, step: int) -> str:
        names = [link.name for link in self.sections]
        here = names.index(self.position.section) if self.position.section in names else -1
        return names[(here + step) % len(names)]

    @property
    def progress(self) -> tuple[int, int]:
        """This card's number in its section, and how many the section has."""
        before, after = self.cards.around(self.position)
        return len(before) + 1, len(before) + 1 + len(after)

    # The card

    @cached_property
    def card(self) -> Card:
        return self.cards.card(self.position)

    @property
    def row(self) -> Row:
        return self.cards.rows[self.position.row]

    @property
    def score(self) -> Score:
        return self.row.scores[self.card.question]

    @property
    def other_marker(self) -> str:
        """Whose share the card is in, or "" if it is this marker's."""
        plan = self.route.plan
        if plan.cards_of(self.route.author, [self.card]):
            return ""
        return shown_name(plan.marker_of(self.card))

    @cached_property
    def history(self) -> CardHistory:
        return CardHistory(self.card, self.row, self.cards.state)

    @property
    def changed_lines(self) -> list[str]:
        return changed_lines(self.score)

    # Names

    @property
    def shows_names(self) -> bool:
        is_found = self.position.is_in_a_submission and self.position.row == self.found
        return self.names_are_on or is_found

    @property
    def who(self) -> str:
        if not self.shows_names:
            return text("desk.anonymous", number=self.cards.number_of[self.row.page])
        label, members = self.row.label, " + ".join(self.row.entry.members)
        return label if members in label else f"{label} · {members}"

    def masked(self, written: str) -> str:
        """What the student typed, without their name while names are hidden."""
        if self.shows_names:
            return written
        entry = self.row.entry
        names = [entry.name or entry.label, *entry.members, *entry.students]
        return with_names_hidden(written, names, text("desk.hidden_name"))

    @property
    def parts(self) -> list[Part]:
        parts = self.score.answer.parts if self.score.answer else []
        return [part if part.file else replace(part, text=self.masked(part.text)) for part in parts]

    # A group

    @property
    def member_number(self) -> int:
        """Which of the group's answers is shown, from 1."""
        return self.card.rows.index(self.row) + 1

    @property
    def next_member(self) -> str:
        rows = self.card.rows
        return self.cards.key_of[rows[self.member_number % len(rows)].page]

    @property
    def _keys(self) -> AnswerKeys:
        return AnswerKeys(self.card, self.row, self.cards.state, self.position.is_in_a_submission)

    @property
    def marks_the_group(self) -> bool:
        return self._keys.marks_the_group

    @property
    def offers(self) -> list[HistoryLine]:
        offers = self.score.offers
        return [self.history.offer(one, self._keys.readers_after(one)) for one in offers]

    @property
    def members_differ_elsewhere(self) -> bool:
        answers = [score.answer for score in self.card.scores if score.answer]
        return len({tuple(part for part in one.parts if part.elsewhere) for one in answers}) > 1

    # The rubric and the comments

    @cached_property
    def comments(self) -> dict[str, str]:
        return comments_on(self.card.question, self.cards.state)

    @property
    def every_comment(self) -> list[str]:
        return sorted(set(self.cards.state.of_kind("comment").values()))

    @property
    def rubric_sum(self) -> float:
        return round(sum(max(item.points, 0) for item in self.score.rubric.values()), 6)

    @cached_property
    def rubric_fields(self) -> dict[str, str]:
        return RubricForm(self.score, self.cards.state).fields()

    def refused_in(self, action: str) -> Refusal | None:
        return self.refusal if self.refusal and self.refusal.action == action else None

    def typed_in(self, action: str) -> Form:
        """What was typed in that dialog, if it was just refused."""
        refusal = self.refused_in(action)
        if refusal is None:
            return {}
        return edited_fields(refusal.form) if action == "rubric" else refusal.form


def team_html(route: Route) -> str:
    progress = route.plan.progress(route.cards)
    lines = [(one, progress_text(one, route.plan)) for one in progress]
    return rendered("desk/templates/team", lines=lines, plan=route.plan, author=route.author)
