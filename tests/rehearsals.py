"""Each lesson is read and run once, for all the tests that look at it."""

import warnings
from functools import cache

from coursekit.common.language import speaking
from coursekit.common.outline import lesson_sources
from coursekit.common.sources import read_cells
from coursekit.questions import load_questions
from coursetools.course.build import rehearse


@cache
def rehearsed(name, lang):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", ResourceWarning)
        return rehearse(lesson_sources()[name], lang, claims=lang == "en")


@cache
def cells_of(name, lang):
    return read_cells(lesson_sources()[name], lang)


def declared(name, lang, *roles):
    with speaking(lang):
        questions = load_questions(cells_of(name, lang), name)
    return {name: question for name, question in questions.items() if question.role in roles}
