"""Work out all that a page may say about a lesson's exercises."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from coursekit.common.language import LANGUAGES, speaking, text
from coursekit.common.sources import Cell
from coursekit.questions.checking import Rules, check
from coursekit.questions.feedback import explain, hints_so_far
from coursekit.questions.question import OPTION, Question, load_questions
from coursekit.questions.verdict import Verdict
from coursetools.site.prose import prose
from coursetools.site.questions.checker import asked, split_message
from coursetools.site.questions.ranges import cuts

DRAWS = 10  # of each drill


def exercises(keys: Mapping[str, str]) -> dict[str, Any]:
    """From the code of the keys in each language: the questions, and their messages."""
    ranges: dict[str, list[float]] = {}  # the same in every language
    recorded = {}
    for lang in LANGUAGES:
        with speaking(lang):
            messages = _Messages(ranges)
            declared = load_questions([Cell("keys", True, keys[lang], ("key",))], "site")
            questions = {name: _recorded(one, messages) for name, one in declared.items()}
        recorded[lang] = {"questions": questions, "messages": messages.all}
    return recorded


class _Messages:
    """Each verdict once, as [status, HTML, whether the answer is quoted after it]."""

    def __init__(self, ranges: dict[str, list[float]]) -> None:
        self.all: list[tuple[str, str, bool]] = []
        self.ranges = ranges

    def number_for(self, answer: Any, rules: Rules, is_prediction: bool = False) -> int:
        status, words, quoted = _said(answer, rules)
        if is_prediction:
            outcome = text("study.foreseen" if status == "right" else "study.not_foreseen")
            words = f"{outcome} {check(answer, rules)[0].detail}"
        message = (status, prose(words), quoted)
        if message not in self.all:
            self.all.append(message)
        return self.all.index(message)

    def along_the_line(self, rules: Rules, whole: bool) -> list[tuple[float, int]]:
        assert rules.key
        results = [rules.key.expected, *(results for _, results in rules.key.mistakes)]
        landmarks = [found for (found,) in results if isinstance(found, int | float)]
        problem = repr((rules.name, rules.cases, results, whole))
        if problem not in self.ranges:
            finite = filter(np.isfinite, [0, 1, *landmarks])
            self.ranges[problem] = cuts(lambda answer: _said(answer, rules), finite, whole)
        return [(least, self.number_for(least, rules)) for least in self.ranges[problem]]


def _said(answer: Any, rules: Rules) -> tuple[str, str, bool]:
    verdict, message = check(answer, rules)
    words, quoted = split_message(message)
    return verdict.status, words, bool(quoted)


def _recorded(question: Question, messages: _Messages) -> dict[str, Any]:
    distinct: dict[str, tuple[int | None, Question]] = {}
    for seed in range(3 * DRAWS) if question.role == "drill" else [None]:
        one = asked(question, seed)
        # The same options in another order are no new question.
        wording = OPTION.sub("", one.statement) + repr(
            sorted(dict(OPTION.findall(one.statement)).values())
        )
        if len(distinct) < DRAWS:
            distinct.setdefault(wording, (seed, one))
    about = {"role": question.role, "recap": question.recap, "section": question.section}
    return about | {
        "draws": [_draw(one, messages) | {"seed": seed} for seed, one in distinct.values()]
    }


def _draw(question: Question, messages: _Messages) -> dict[str, Any]:
    rules = question.rules([*question.examples, *question.draw(np.random.default_rng(0))])
    code = question.code(case=rules.cases[0]) if question.kind == "value" else question.code()
    hints = hints_so_far(question.hints, len(question.hints))
    draw: dict[str, Any] = {
        "statement": question.statement,
        "hints": list(map(prose, hints)),
        "explanation": prose(question.explanation),
        "solution": prose(f"```python\n{code}\n```"),
    }
    if question.kind == "written":
        return draw | {"kind": "written", "solution": _model_and_rubric(question)}
    if question.options:
        is_prediction = question.role == "prediction"
        verdicts = {
            option: messages.number_for(option, rules, is_prediction) for option in question.options
        }
        right = prose(text("site.right_option", option=question.solution(*rules.cases[0])))
        draw |= {"kind": "choice", "options": verdicts, "solution": right}
        if is_prediction:
            draw["why_not"] = {kept.answer(): prose(kept.message) for kept in question.mistakes}
        return draw
    if rules.form:
        value = text("site.right_value", value=float(question.solution(*rules.cases[0])))
        return draw | {
            "kind": "number",
            "whole": messages.along_the_line(rules, whole=True),
            "other": messages.along_the_line(rules, whole=False),
            "solution": draw["solution"] + prose(value),
        }
    said = (explain(Verdict("mistake", mistake.message)) for mistake in question.mistakes)
    known = {words: prose(words) for words in said}
    return draw | {"kind": "code", "known": known, "code": code, "blank": question.blank()}


def _model_and_rubric(question: Question) -> str:
    items = (text("study.rubric_item", points=n, item=item) for n, item in question.rubric_items)
    return prose(f"{question.model}\n\n{text('site.rubric')}\n\n" + "\n".join(items))
