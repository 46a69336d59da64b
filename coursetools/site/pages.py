"""The pages of one language."""

from html import escape

from coursekit.common.language import text
from coursetools.site import glossary, reference
from coursetools.site.home import home
from coursetools.site.layout import LESSONS_OF_LAB, Book
from coursetools.site.lesson import Lesson
from coursetools.site.prose import elements, prose
from coursetools.site.search import passages_of, search_index, search_page
from coursetools.site.slides import deck

FIGURES = ["../assets/figures.js"]
EXERCISES = ["prism/core.js", "prism/python.js", "editor.js", "python.js", "exercises.js"]


def pages(book: Book) -> dict[str, str]:
    names = dict(reference.entries(book.lessons))
    described = "".join(f'<section id="{name}">{entry}</section>' for name, entry in names.items())
    passages = [passage for lesson in book.lessons for passage in passages_of(lesson)]
    passages += [
        (f"reference.html#{name}", text("site.reference"), name, "".join([*elements(entry)][1:3]))
        for name, entry in names.items()
    ]
    terms = list(glossary.entries(book.terms))
    passages += [
        (f"glossary.html#{at}", text("site.glossary"), name, rest) for at, name, rest in terms
    ]
    contents = {
        "formulas": (_formula_sheet(book), []),
        "glossary": (glossary.glossary_page(terms), []),
        "reference": (prose(text("site.reference_intro")) + described, []),
        "search": (search_page(), ["passages.js", "../assets/search.js"]),
    }
    files = {
        f"{name}.html": book.page(name, text(f"site.{name}"), content, scripts)
        for name, (content, scripts) in contents.items()
    }
    files["index.html"] = book.page("index", text("site.name"), home(book), FIGURES)
    files["passages.js"] = search_index(passages)
    files |= {f"slides_lab{lab}.html": deck(lab, book) for lab in LESSONS_OF_LAB}
    files |= {f"{lesson.name}.html": _lesson_page(lesson, book) for lesson in book.lessons}
    return files


def _lesson_page(lesson: Lesson, book: Book) -> str:
    position = [one.name for one in book.lessons].index(lesson.name)
    turns = "".join(
        f'<a rel="{rel}" href="{book.lessons[at].name}.html"><small>{label}</small>'
        f"{escape(book.lessons[at].title)}</a>"
        for rel, label, at in (
            ("prev", f"← {text('site.previous')}", position - 1),
            ("next", f"{text('site.next')} →", position + 1),
        )
        if 0 <= at < len(book.lessons)
    )
    ending = (
        f'<nav class="turn" aria-label="{text("site.lessons")}">{turns}</nav>'
        f'<footer><a href="{lesson.name}.ipynb" download>{text("site.download")}</a></footer>'
    )
    scripts = [f"../assets/{name}" for name in EXERCISES if name in book.assets]
    scripts = [*FIGURES, f"{lesson.name}.js", *scripts]
    return book.page(lesson.name, lesson.title, lesson.html() + ending, scripts)


def _formula_sheet(book: Book) -> str:
    groups = (
        f'<section id="lesson-{lesson.number}"><h2>{escape(lesson.title)}</h2>'
        f"{''.join(map(lesson.result, statements))}</section>"
        for lesson in book.lessons
        if (statements := lesson.tagged("statement"))
    )
    return f'<h1>{text("site.formulas")}</h1><div class="formulas">{"".join(groups)}</div>'
