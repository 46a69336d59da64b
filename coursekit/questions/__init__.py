"""Questions and how answers are judged: one mechanism for practice and for graded sheets."""

from coursekit.questions.question import (
    Question,
    choice,
    drill,
    function,
    load_questions,
    one_of,
    prediction,
    select_all,
    value,
    written,
)

__all__ = [
    "Question", "choice", "drill", "function", "load_questions", "one_of", "prediction",
    "select_all", "value", "written",
]  # fmt: skip
