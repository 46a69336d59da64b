"""A quiz in a notebook: a statement, a box for the answer, and a few buttons."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from typing import Any

from coursekit.common.language import language, speaking, text
from coursekit.common.widgets import view_of
from coursekit.questions.feedback import verbatim
from coursekit.questions.question import Question
from coursekit.questions.quiz import Quiz

WAIT_FOR_TEXT = 1  # seconds


class QuizWidget:
    """Nothing is drawn, timed or recorded before the learner presses Start, so Run All is safe."""

    def __init__(self, new_quiz: Callable[[], Quiz], introduction: str) -> None:
        import ipywidgets

        self.new_quiz, self.introduction, self.lang = new_quiz, introduction, language()
        self.quiz: Quiz | None = None
        self.statement, self.feedback = ipywidgets.Output(), ipywidgets.Output()
        self.clock = ipywidgets.Label()
        self.box = ipywidgets.Text(description=text("study.answer_box"), continuous_update=False)
        self.box.on_msg(self._on_enter)
        self.box.observe(self._submit_if_entered, "value")
        self._entered = False
        self.buttons = {}
        for action in ("start", "check", "hint", "solution", "next"):
            label = text(f"study.button_{action}")
            style = "primary" if action in ("start", "check") else ""
            button = self.buttons[action] = ipywidgets.Button(description=label, button_style=style)
            button.layout.width = "auto"
            button.on_click(lambda _, action=action: self.press(action))
        self.controls = ipywidgets.HBox(layout={"flex_flow": "row wrap"})
        self._widget = ipywidgets.VBox([self.clock, self.statement, self.controls, self.feedback])
        self._draw("")

    def widget(self) -> Any:
        return self._widget

    def press(self, action: str) -> None:
        with speaking(self.lang):
            try:
                self._draw(self._act(action))
            except Exception as error:  # JupyterLab would hide it in its log console
                _show(self.feedback, verbatim(f"{type(error).__name__}: {error}"))

    def _act(self, action: str) -> str:
        """Do what a button asks, and return the feedback to show."""
        if self.quiz is None or action == "start":
            self.quiz, self.box.value = self.new_quiz(), ""
            self._tick(self.quiz)
            return ""
        quiz, position = self.quiz, self.quiz.position
        if quiz.is_over:
            return ""
        actions: dict[str, Callable[[], str | None]] = {
            "check": lambda: quiz.answer(self.box.value),
            "hint": quiz.hint,
            "solution": quiz.solution,
            "next": quiz.advance,
        }
        said = actions[action]() or ""
        if quiz.position != position:
            self.box.value = ""
        return said

    def _draw(self, feedback: str) -> None:
        quiz, buttons = self.quiz, self.buttons
        if quiz is None or quiz.is_over:
            _show(self.statement, quiz.summary() if quiz else self.introduction)
            self.controls.children, self.clock.value = [buttons["start"]], ""
            buttons["start"].description = text(f"study.button_{'again' if quiz else 'start'}")
        else:
            _show(self.statement, quiz.statement())
            helps = [] if quiz.deadline else [buttons["hint"], buttons["solution"]]
            self.controls.children = [self.box, buttons["check"], *helps, buttons["next"]]
            buttons["next"].description = text(
                f"study.button_{'skip' if quiz.deadline else 'next'}"
            )
            self.box.placeholder = _placeholder(quiz.current.question)
        _show(self.feedback, "\n\n".join([feedback, *(quiz.warnings if quiz else ())]))

    def _tick(self, quiz: Quiz) -> None:
        """Count a mock exam down, and end it."""
        if quiz is not self.quiz or quiz.deadline is None:
            return
        with speaking(self.lang):
            if quiz.is_over:
                self._draw("")
                return
            left = quiz.deadline - time.time()
            self.clock.value = text("study.minutes_left", minutes=math.ceil(left / 60))
        with contextlib.suppress(RuntimeError):  # outside a kernel, nothing can call back
            asyncio.get_running_loop().call_later(left % 60 + 0.1, self._tick, quiz)

    def _on_enter(self, _: Any, content: dict[str, Any], __: Any) -> None:
        """The browser sends the Enter key first, then the text if it has changed."""
        if content.get("event") == "submit":
            self._entered = True
            asyncio.get_running_loop().call_later(WAIT_FOR_TEXT, self._submit_if_entered)

    def _submit_if_entered(self, _: Any = None) -> None:
        if self._entered:
            self._entered = False
            self.press("check")

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """Readers with no kernel get the introduction."""
        still = {"text/markdown": self.introduction, "text/plain": self.introduction}
        return view_of(self._widget) | still


def _placeholder(question: Question) -> str:
    if question.kind == "select_all":
        return text("study.some_letters")
    return text("study.a_letter" if question.options else "study.a_number")


def _show(output: Any, markdown: str) -> None:
    shown = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (shown,) if markdown else ()
