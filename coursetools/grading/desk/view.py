"""The screen: the sections on the left, a card in the middle, and its marks on the right."""

import json
from collections.abc import Iterator
from html import escape

from coursekit.common.language import text
from coursetools.grading.desk.answer import AnswerView
from coursetools.grading.desk.cards import DECISIONS, WHOLE, Cards, Place
from coursetools.grading.desk.controls import banner, button, dialog, field
from coursetools.grading.mark.book import Book
from coursetools.grading.mark.rows import LATE, SEEN, TOTAL, Row, word_of
from coursetools.grading.report.parts import out_of, prose, said, title_of
from coursetools.grading.report.upload import Upload

# The statuses that the desk can put into words without naming anybody.
_WORDED = (
    *("missing", "unreadable", "wrong_sheet", "several", "untouched", "crash", "withdrawn"),
    *("other_copy", "common_copy", "same_copy", "unknown_copy", "other_release", "stopped"),
    *("same_person", "other_name", "unknown_member"),
)


class View:
    def __init__(self, book: Book, cards: Cards, place: Place, names: bool) -> None:
        self.book, self.cards, self.place, self.names = book, cards, place, names
        self.card, self.row = cards.card(place), cards.rows[place.row]

    def html(self, messages: list[str], trouble: str) -> str:
        state = {"place": self.place, "seen": self.card.seen, "names": self.names}
        if self.card.column == WHOLE:
            content, panel = self._submission(), self._decisions()
        else:
            answer = AnswerView(self.card, self.row, self.book.journal, self.names)
            content, panel = answer.content(self._who(), self._others()), answer.panel()
        message = escape(" ".join(filter(None, messages)))
        return (
            f'<div id="screen" data-state="{escape(json.dumps(state))}">'
            f"<header>{''.join(self._header())}</header>"
            f'<p id="trouble" role="alert">{escape(trouble)}</p>'
            f"<nav>{''.join(self._sections())}</nav>"
            f'<article tabindex="-1" data-card="{"/".join(self.place[1:])}">'
            f"{''.join(content)}</article>"
            f"<aside>{''.join(panel)}</aside><footer>{''.join(self._footer())}"
            f'<p role="status" class="{"warning" * ("⚠" in message)}">{message}</p></footer></div>'
        )

    def _header(self) -> Iterator[str]:
        rows = list(self.cards.rows.values())
        final = sum(row.is_final for row in rows)
        is_done = not any(card.is_open for cards in self.cards.sections.values() for card in cards)
        yield f"<h1>{escape(self.book.graded.sheet)}</h1>"
        yield f'<progress value="{final}" max="{len(rows)}"></progress>'
        yield f"<p>{text('desk.final', final=final, rows=len(rows))}"
        yield f" <b>{text('desk.all_done')}</b>" if is_done else ""
        graded = self.book.graded
        if graded.export and Upload(graded.export, rows, graded.max_points).left_to_the_teacher():
            yield f" ⚠ {text('desk.not_uploaded')}"
        yield "</p>"
        yield button("u", "undo")
        yield button(
            "n", "names", f"<span>{text('desk.hide' if self.names else 'desk.show')}</span>"
        )
        yield dialog("/", "find", text("desk.do_find"), field("student", text("desk.name_or_id")))

    def _sections(self) -> Iterator[str]:
        questions = self.book.graded.columns
        for name, cards in self.cards.sections.items():
            if not cards:
                continue
            title = text("desk.decisions") if name == DECISIONS else title_of(questions[name])
            if name != DECISIONS and len({card.scores[0].question.title for card in cards}) > 1:
                title = f"<code>{name}</code>"
            left = sum(card.is_open for card in cards)
            count = f'<b class="left">{left}</b>' if left else '<b class="done">✓</b>'
            current = "aria-current" * (name == self.place.section)
            yield button("", "section", f"<span>{title}</span>{count}", state=current, section=name)

    def _footer(self) -> Iterator[str]:
        before, after = self.cards.around(self.place)
        names = [name for name, cards in self.cards.sections.items() if cards]
        position = names.index(self.place.section) if self.place.section in names else -1
        yield button("ArrowLeft", "previous")
        yield f"<b>{len(before) + 1}&nbsp;/&nbsp;{len(before) + len(after) + 1}</b>"
        yield button("ArrowRight", "next")
        yield button("Enter", "onward", state='class="main"')
        for key, step, label in (("Q", -1, "desk.last_section"), ("q", 1, "desk.next_section")):
            if names:
                section = names[(position + step) % len(names)]
                yield button(key, "section", f"<span>{text(label)}</span>", section=section)
        if not self.place.section.startswith("@"):
            yield self._go("v", text("desk.whole"), f"@{self.place.row}", self.row, WHOLE)

    def _go(self, key: str, label: str, section: str, row: Row, column: str) -> str:
        place = {"section": section, "row": self.cards.key_of[row.page], "column": column}
        return button(key, "go", f"<span>{label}</span>", state="", **place)

    def _who(self) -> str:
        if not self.names:
            return text("desk.anonymous", number=self.cards.number_of[self.row.page])
        members = " + ".join(self.row.entry.members)
        return escape(self.row.label + f" · {members}" * (members not in self.row.label))

    def _others(self) -> str:
        """The banner of a group."""
        rows = self.card.rows
        if len(rows) == 1:
            return ""
        position = next(at for at, row in enumerate(rows, 1) if row is self.row)
        label = text("desk.next_member", position=position, count=len(rows))
        member = self._go(
            "m", label, self.place.section, rows[position % len(rows)], self.card.column
        )
        about = text("desk.group", count=len(rows))
        return f'<div class="banner group"><p>{about}</p>{member}{button("s", "separate")}</div>'

    def _submission(self) -> Iterator[str]:
        row = self.row
        yield f"<h2>{self._who()}</h2>"
        for found in row.found:
            word = word_of(found)
            title = text(f"desk.is_{word}") if word in _WORDED else escape(word)
            detail = f"<br>{escape(found.partition(': ')[2])}" if self.names else ""
            is_open = word in row.doubts or (self.card.is_open and not row.entry.result.answers)
            yield banner(f"<b>{title}</b>{detail}", is_open)
        if row.entry.is_late:
            is_open = not (row.standing(LATE) or row.standing(TOTAL))
            yield banner(f"<b>{text('desk.is_late')}</b>", is_open)
        if row.is_total_outdated or row.is_penalty_outdated:
            about = text("desk.submission_changed", computed=row.subtotal or 0)
            yield banner(about, True)
        if row.found and not self.names:
            yield f'<p class="aside">{text("desk.details_hidden")}</p>'
        if not row.entry.fingerprint:
            return
        for name, score in row.scores.items():
            verdict = text("grading.teachers_mark") if score.is_marked else ""
            if score.answer and not verdict and score.points is not None:
                verdict = said(score.answer)
            points = out_of(score.points, score.question.points)
            label = (
                f"<b>{points}</b><span>{title_of(score.question)}</span><div>{prose(verdict)}</div>"
            )
            place = {"section": f"@{self.place.row}", "row": self.place.row, "column": name}
            yield button("", "go", label, state='class="line"', **place)

    def _decisions(self) -> Iterator[str]:
        row, card = self.row, self.card
        yield f'<p class="score">{out_of(row.total, row.max_points)}</p>'
        yield f'<p class="aside">{_standing(row)}</p><div class="actions">'
        if card.is_open:
            label = "desk.leave_ungraded" if row.total is None else "desk.let_stand"
            yield button("k", "keep", f"<span>{text(label)}</span>")
        points = field(
            "points", text("desk.out_of", max=row.max_points), more='inputmode="decimal"'
        )
        if row.entry.is_late or LATE in row.marks:
            yield dialog("l", "late", text("desk.do_late"), points)
        yield button("0", "zero", f"<span>{text('desk.total_zero')}</span>")
        yield dialog("p", "points", text("desk.set_total"), points)
        if row.marks.keys() - row.scores.keys():
            yield button("x", "clear", f"<span>{text('desk.clear_decision')}</span>")
        if row.entry.is_gone:
            yield button("Delete", "remove")
        yield "</div>"


def _standing(row: Row) -> str:
    facts = [text("desk.is_final" if row.is_final else "desk.not_final")]
    if TOTAL in row.marks:
        facts.append(text("desk.your_total"))
    elif row.penalty:
        facts.append(text("grading.late_points", points=row.penalty))
    elif row.standing(SEEN):
        facts.append(text("desk.left_ungraded"))
    return " ".join(facts)
