"""The pieces of HTML that the feedback, the teacher's pages and the desk have in common."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from coursekit.common.language import number, text
from coursekit.questions.feedback import explain
from coursetools.grading.mark.graded import Question
from coursetools.grading.mark.result import Answer, Part
from coursetools.markup import coloured, document, text_with_formulas, to_html

ATTACHMENTS = "attachments"  # the folder of the pictures and files that written answers hold
_PASTED = re.compile(r"!\[[^\[\]]*\]\((attachment:[^()]*)?\)")  # the picture is a part of its own
# No page has a script, whatever a student wrote.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:"

prose = cache(to_html)  # the teacher's words or ours, never a student's
plain = lru_cache(4096)(text_with_formulas)  # anybody's


def page(title: str, parts: Iterable[str]) -> str:
    body = "\n".join([f"<main><h1>{escape(title)}</h1>", *parts, "</main>"])
    return document(title, body, style=style(), policy=_POLICY)


@cache
def style() -> str:
    return Path(__file__).with_name("pages.css").read_text(encoding="utf-8")


def title_of(question: Question) -> str:
    flags = {"dropped": question.is_dropped, "bonus": question.is_bonus}
    tags = "".join(f" <small>{text(f'grading.{flag}')}</small>" for flag in flags if flags[flag])
    return plain(question.title) + tags


def task_of(question: Question) -> str:
    """For the teacher, who sees several tasks under one title."""
    task = question.task_number
    return f" <small>{text('grading.task', number=task)}</small>" if task else ""


def out_of(points: float | None, maximum: float) -> str:
    return f"{'…' if points is None else number(points, 'g')}&nbsp;/&nbsp;{number(maximum, 'g')}"


def said(answer: Answer) -> str:
    """The grader's verdict as Markdown. It quotes no hidden case, so the student may read it."""
    verdict = answer.verdict
    if verdict is None:
        return ""
    if verdict.status == "unanswered":
        return text("grading.unanswered")
    if verdict.status == "error":
        return "❌ " + raised(verdict.detail)
    return explain(verdict)


def raised(error: str) -> str:
    if error == "TimeoutError":
        return text("grading.was_stopped")
    return text("grading.raised", error=error or "Exception")


def written_work(parts: Sequence[Part], *, names: bool = True) -> str:
    """All of a written answer. A file's name may be the student's: `names` says to show it."""
    here = "".join(_part(part, names) for part in parts if not part.elsewhere)
    if elsewhere := "".join(_part(part, names) for part in parts if part.elsewhere):
        here += f'<p class="aside">{text("grading.elsewhere")}</p>{elsewhere}'
    return f'<div class="work">{here}</div>'


def _part(part: Part, names: bool) -> str:
    if part.kind == "text":
        return f'<div class="text">{plain(_PASTED.sub("", part.text).strip())}</div>'
    if part.kind == "code":
        return code_block(part.text)
    name = escape(part.text if names else "…" + PurePosixPath(part.text).suffix[:6])
    if not part.file:
        return f'<p class="aside">📎 {name}: {text("grading.not_copied")}</p>'
    link = f"{ATTACHMENTS}/{quote(part.file)}"
    content = f'<img src="{link}" alt="{name}">' if part.kind == "picture" else f"📎 {name}"
    return f'<p><a class="{part.kind}" href="{link}" target="_blank">{content}</a></p>'


@lru_cache(4096)
def code_block(code: str) -> str:
    return f"<pre>{coloured(code)}</pre>"
