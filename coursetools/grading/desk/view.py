"""What the templates of the desk show: the sections, a card, and the marks beside it."""

from dataclasses import dataclass
from functools import cached_property

from coursekit.common.language import text
from coursetools.grading.desk.cards import DECISIONS, WHOLE, Card, Cards, Position
from coursetools.grading.mark.decisions.actions import Action, Key
from coursetools.grading.mark.decisions.gradebook import GradeBook
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, comments_on
from coursetools.grading.mark.results import AskedQuestion
from coursetools.grading.report.pages import rendered
from coursetools.grading.report.upload import upload_of
from coursetools.grading.report.wording import points_text


@dataclass(frozen=True)
class SectionLink:
    name: str
    question: AskedQuestion | None  # None for the decisions
    has_one_title: bool  # in an exam, each task may have its own
    left: int


@dataclass(frozen=True)
class View:
    book: GradeBook
    cards: Cards
    position: Position
    shows_names: bool

    def html(self, message: str, is_warning: bool, trouble: str) -> str:
        state = {"position": self.position, "seen": self.card.seen, "names": self.shows_names}
        template = "submission" if self.card.question == WHOLE else "answer"
        said = {"message": message, "is_warning": is_warning, "trouble": trouble}
        return str(rendered(f"desk/templates/{template}", view=self, state=state, **said))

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
    def who(self) -> str:
        if not self.shows_names:
            return text("desk.anonymous", number=self.cards.number_of[self.row.page])
        label, members = self.row.label, " + ".join(self.row.entry.members)
        return label if members in label else f"{label} · {members}"

    @property
    def final_count(self) -> int:
        return sum(row.is_final for row in self.cards.rows.values())

    @property
    def leaves_somebody_out(self) -> bool:
        upload = upload_of(self.book)
        return bool(upload and upload.left_out)

    @cached_property
    def sections(self) -> list[SectionLink]:
        links = []
        for name, cards in self.cards.sections.items():
            question = None if name == DECISIONS else self.book.results.columns[name]
            titles = {card.scores[0].question.title for card in cards} if question else set()
            if cards:
                left = sum(card.is_open for card in cards)
                links.append(SectionLink(name, question, len(titles) == 1, left))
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

    @property
    def member_number(self) -> int:
        """Which of the group's answers is shown, from 1."""
        return self.card.rows.index(self.row) + 1

    @property
    def next_member(self) -> str:
        rows = self.card.rows
        return self.cards.key_of[rows[self.member_number % len(rows)].page]

    @cached_property
    def comments(self) -> dict[str, str]:
        return comments_on(self.card.question, self.book.journal.state)

    @property
    def every_comment(self) -> list[str]:
        return sorted(set(self.book.journal.state.of_kind("comment").values()))

    @property
    def rubric_sum(self) -> float:
        return round(sum(max(item.points, 0) for item in self.score.rubric.values()), 6)

    @property
    def disagreement(self) -> list[str]:
        """What each marker gave, where they disagree about this card."""
        if self.card.question == WHOLE:
            keys: list[Key] = [("total", self.row.page), ("penalty", self.row.page)]
        else:
            keys = [("mark", self.row.page, self.card.question)]
            keys += [("item", self.score.question.task, item) for item in self.score.rubric]
        disputes = self.book.journal.state.disputes
        return [self._given(key, action) for key in keys for action in disputes.get(key, [])]

    def _given(self, key: Key, action: Action) -> str:
        kind, value = key[0], action.changes[key]
        who = action.author or text("desk.the_teacher")
        if value is None:
            return text("desk.gave_nothing", who=who)
        if kind == "mark":
            mark = Mark(**value)
            points = self.score.worth(mark) if mark.gives_points else self.score.automatic
        elif kind == "item":
            item = vars(self.score.question.rubric.get(key[2]) or self.score.rubric[key[2]]) | value
            return text("desk.gave_item", who=who, points=item["points"], item=item["text"])
        else:
            points = value["before_penalty" if kind == "total" else "points"]
        return text(f"desk.gave_{kind}", who=who, points=points_text(points))
