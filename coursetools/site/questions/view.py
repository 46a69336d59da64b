"""An exercise's HTML, and the data that `assets/exercises.js` answers from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote

from coursekit.common.language import text
from coursekit.questions.question import OPTION
from coursetools.site.prose import inside, prose, section_id


@dataclass(frozen=True)
class Exercise:
    """A drill has several draws, each with its own statement. Any other question has one."""

    name: str
    role: str
    draws: list[dict[str, Any]]
    runs: bool  # whether the browser's Python can judge its code
    starter: str = ""
    place: str = ""  # the cell that states it
    section: str = ""  # the heading to reread

    @property
    def can_be_solved(self) -> bool:
        """Whether the page can judge it, and so count it in the reader's progress."""
        kind = self.draws[0]["kind"]
        return self.role != "prediction" and kind != "written" and (self.runs or kind != "code")

    def html(self, has_reveal: bool = False) -> str:
        skip = f'<button class="read-on" data-for="{self.name}">{text("site.read_on")}</button>'
        return (
            f'<div class="exercise {self.role}" data-name="{self.name}">'
            f"{self.form(self.draws[0])}</div>{skip * has_reveal}"
        )

    def form(self, draw: Mapping[str, Any]) -> str:
        statement, options = statement_and_options(draw)
        kind, is_prediction = draw["kind"], self.role == "prediction"
        offered = {
            "check": self.can_be_solved,
            "predict": is_prediction,
            "stop": kind == "code" and self.runs,
            "hint": draw["hints"] and not is_prediction,
            "solution": not is_prediction,
            "reset": kind == "code",
            "again": len(self.draws) > 1,
        }
        buttons = "".join(_button(name) for name, wanted in offered.items() if wanted)
        if self.section:
            buttons += f'<a href="#{quote(section_id(self.section))}">{text("site.reread")}</a>'
        return (
            f"<form>{statement}{self._field(draw, options)}"
            f'<div class="actions">{buttons}</div><div class="feedback" role="status"></div>'
            '<div class="help" aria-live="polite"></div></form>'
        )

    def _field(self, draw: Mapping[str, Any], options: Mapping[str, str]) -> str:
        label = text("site.your_answer")
        raw = 'name="answer" autocomplete="off" autocapitalize="off" spellcheck="false"'
        if draw["kind"] == "choice":
            radios = "".join(
                f'<label class="option"><input type="radio" name="answer" value="{escape(letter)}">'
                f"<span>{option}</span></label>"
                for letter, option in options.items()
            )
            return f'<fieldset aria-label="{label}">{radios}</fieldset>'
        if draw["kind"] == "number":
            form = escape(self.starter.partition("# ")[2].partition("\n")[0])
            field = f'<input type="text" {raw}><small>{form}</small>'
            return f'<label class="numeric">{label} {field}</label>'
        if draw["kind"] == "written":
            return f'<textarea class="written" name="answer" aria-label="{label}"></textarea>'
        return (
            f'<div class="editor"><pre aria-hidden="true"></pre><textarea {raw} autocorrect="off" '
            f'aria-label="{text("site.your_code")}">{escape(self.starter or draw["blank"])}'
            "</textarea></div>"
            + (
                f'<p class="aside keys">{text("site.editor_keys")}</p>'
                if self.runs
                else f'<p class="aside limit">{text("site.needs_more")}</p>'
            )
        )


def statement_and_options(draw: Mapping[str, Any]) -> tuple[str, dict[str, str]]:
    """As HTML. The options leave the statement, to become buttons."""
    if draw["kind"] != "choice":
        return prose(draw["statement"]), {}
    listed = {
        letter: f"**{letter}.** {option}" for letter, option in OPTION.findall(draw["statement"])
    }
    options = {one: inside(prose(listed.get(one, f"`{one}`"))) for one in draw["options"]}
    return prose(OPTION.sub("", draw["statement"])), options


def page_data(lesson: str, exercises: list[Exercise], messages: list[Any], keys: str) -> str:
    questions = {
        one.name: {
            "role": one.role,
            "runs": one.runs,
            "draws": [
                {key: draw[key] for key in draw if key not in ("statement", "code", "blank")}
                | ({"form": one.form(draw)} if len(one.draws) > 1 else {})
                for draw in one.draws
            ],
        }
        for one in exercises
    }
    data = {"name": lesson, "questions": questions, "messages": messages, "python": keys}
    return f"const LESSON = {json.dumps(data, ensure_ascii=False)};\n"


def _button(name: str) -> str:
    submits = name in ("check", "predict")
    kind = f'class="{name} primary"' if submits else f'class="{name}" type="button"'
    return f"<button {kind}{' hidden' * (name == 'stop')}>{text(f'site.{name}')}</button>"
