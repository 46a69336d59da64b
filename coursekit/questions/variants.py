"""Draw a variant of a drill: its wording, its numbers and the order of its options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coursekit.common.language import language, text
from coursekit.common.sources import fill, typeset
from coursekit.questions.question import Question

MAX_DRAWS = 50


def draw_variant(drill: Question, rng: np.random.Generator) -> Question:
    """A question with its numbers fixed, and written into its statement, hints and messages."""
    question = drill.pick(rng).shuffled(rng)
    for _ in range(MAX_DRAWS):
        givens = dict(question.givens(rng)) if question.givens else {}
        fixed = with_givens(question, givens)
        key = fixed.key(fixed.draw(rng))
        if not (confused := key.confused_mistake()):
            break
    else:
        raise ValueError(text("questions.confused", name=drill.name, message=confused))
    # A value's texts may call what its solution calls.
    fields = {"np": np} | question.solution.__globals__ | givens | {"answer": key.expected[0]}

    def filled(prose: str) -> str:
        return fill(typeset(prose, language()), fields)

    return replace(
        fixed,
        statement=filled(question.statement),
        explanation=filled(question.explanation),
        hints=[filled(hint) for hint in question.hints],
        mistakes=[replace(kept, message=filled(kept.message)) for kept in question.mistakes],
        reasons={option: filled(reason) for option, reason in question.reasons.items()},
    )


def with_givens(question: Question, givens: Mapping[str, Any]) -> Question:
    """The same question, always with these numbers."""
    return replace(question, givens=lambda _: givens)
