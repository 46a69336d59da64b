"""One answer on the desk, and the rubric beside it."""

from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from coursekit.common.language import number, text
from coursetools.grading.desk.actions import comments_on, one_line
from coursetools.grading.desk.cards import Card
from coursetools.grading.desk.controls import banner, button, dialog, field, key_cap
from coursetools.grading.mark.journal import Journal
from coursetools.grading.mark.result import Evidence, Part
from coursetools.grading.mark.rows import Mark, Row
from coursetools.grading.report.parts import (
    ATTACHMENTS,
    code_block,
    out_of,
    plain,
    prose,
    said,
    task_of,
    title_of,
    written_work,
)


class AnswerView:
    def __init__(self, card: Card, row: Row, journal: Journal, names: bool) -> None:
        self.card, self.journal, self.names = card, journal, names
        self.score = row.scores[card.column]
        self.question, self.mark = self.score.question, self.score.mark or Mark("")
        self.comments = comments_on(card.column, journal)

    def content(self, who: str, group: str) -> Iterator[str]:
        question, score, answer = self.question, self.score, self.score.answer
        title = title_of(question) + task_of(question)
        yield f"<h2>{title} <code>{question.name}</code><span>{who}</span></h2>{group}"
        if answer and answer.hold:
            yield banner(
                f"<b>{text('desk.held')}</b> {escape(answer.hold.reason)}", self.card.is_open
            )
        if score.is_outdated and score.saved:
            yield banner(text("desk.changed", points=score.worth(score.saved)), True)
        if score.is_overtaken:
            yield banner(text("desk.overtaken", yours=score.points, computed=score.computed), True)
        if answer is None:
            yield banner(text("desk.no_answer"), self.card.is_open)
        elif answer.parts:
            yield _files(answer.parts)
            yield written_work(answer.parts, names=self.names)
        else:
            yield "" if answer.hold else prose(said(answer))
            yield from _evidence(answer.evidence)
        yield f'<div class="reference"><h3>{text("desk.statement")}</h3>{prose(question.statement)}'
        if question.model:
            yield f"<h3>{text('desk.model')}</h3>{prose(question.model)}"
        yield "</div>"

    def panel(self) -> Iterator[str]:
        question, score, mark = self.question, self.score, self.mark
        source = "yours" if score.is_marked else "open" if score.is_open else "computed"
        yield f'<p class="score {source}">{out_of(score.points, question.points)}</p>'
        about = "grading.does_not_count" if question.is_dropped else f"desk.mark_{source}"
        yield f'<p class="aside">{text(about)}</p><div class="items">'
        for at, (name, item) in enumerate(score.rubric.items(), 1):
            label = f"<span>{plain(item.text)}</span><b>{number(item.points, 'g')}</b>"
            yield _choice(at, "tick", label, name in mark.ticks, item=name)
        offered = sum(max(item.points, 0) for item in score.rubric.values())
        if question.is_written and abs(offered - question.points) > 1e-6:
            yield f'<p class="aside">{text("desk.sum", sum=offered, max=question.points)}</p>'
        yield '</div><div class="items comments">'
        for at, (name, words) in enumerate(self.comments.items(), len(score.rubric) + 1):
            label = f"<span>💬 {plain(words)}</span>"
            yield _choice(at, "comment", label, name in mark.comments, comment=str(at))
        yield f'</div><div class="actions">{"".join(self._actions())}</div>'

    def _actions(self) -> Iterator[str]:
        score, maximum = self.score, self.question.points
        if score.is_outdated or score.is_overtaken:
            yield button("k", "keep")
        yield button("a", "full") + button("0", "zero")
        points = field("points", text("desk.out_of", max=maximum), more='inputmode="decimal"')
        yield dialog("p", "points", text("desk.do_points"), points)
        known = set(self.journal.kinds["comment"].values())
        options = "".join(f'<option value="{escape(words)}">' for words in sorted(known))
        comment = field("comment", text("desk.comment_hint"), more='list="known"')
        yield dialog(
            "c",
            "comment",
            text("desk.do_comment"),
            f'{comment}<datalist id="known">{options}</datalist>',
        )
        yield dialog("e", "rubric", text("desk.do_rubric"), "".join(self._rubric_form()))
        if score.saved:
            yield button("x", "clear")

    def _rubric_form(self) -> Iterator[str]:
        yield f'<p class="aside">{text("desk.rubric_help")}</p><div class="grid">'
        for name, item in self.score.rubric.items():
            yield field(f"points:{name}", text("desk.points"), number(item.points, "g"))
            yield field(f"text:{name}", text("desk.item"), one_line(item.text))
        yield field("points:", text("desk.points")) + field("text:", text("desk.new_item"))
        for name, words in self.comments.items():
            yield "<span>💬</span>" + field(f"comment:{name}", text("desk.do_comment"), words)
        yield "</div>"


def _choice(at: int, action: str, label: str, is_chosen: bool, **form: str) -> str:
    """Past 9, a number has no key of its own: it is clicked, or reached with Tab."""
    state = f'aria-pressed="{str(is_chosen).lower()}"'
    key, label = (str(at), label) if at < 10 else ("", key_cap(str(at)) + label)
    return button(key, action, label, state=state, **form)


def _files(parts: list[Part]) -> str:
    """Above the answer: at its end, a PDF could go unseen."""
    files = [part.file for part in parts if part.kind == "file" and part.file]
    if not files:
        return ""
    link = f'<a data-key="o" href="{ATTACHMENTS}/{quote(files[0])}" target="_blank">'
    opener = f"{link}{key_cap('o')}<span>{text('desk.open_file')}</span></a>"
    return (
        f'<div class="banner files"><p>📎 {text("desk.files", count=len(files))}</p>{opener}</div>'
    )


def _evidence(evidence: Evidence) -> Iterator[str]:
    if evidence.code:
        yield code_block(evidence.code)
    yield "<dl>"
    for name in ("numbers", "case", "returned", "expected", "error", "check"):
        if found := getattr(evidence, name):
            yield f"<dt>{text(f'desk.evidence_{name}')}</dt><dd><code>{escape(found)}</code></dd>"
    yield "</dl>"
