"""The home page of each language, and the entrance that leads to one."""

from collections.abc import Iterable
from html import escape

from coursekit.common.language import LANGUAGES, speaking, text
from coursetools.markup import document
from coursetools.site.figures.view import figure_html
from coursetools.site.layout import APPENDICES, LESSONS_OF_LAB, Book
from coursetools.site.lesson import Lesson
from coursetools.site.prose import inside, prose

COVER_LESSON = 3  # its first explorer opens the site


def home(book: Book) -> str:
    parts = "".join(
        f"<h2>{title}</h2>" + _cards(_lesson_card(lesson, book) for lesson in lessons)
        for title, lessons in book.parts()
    )
    decks = (
        _card(
            f"slides_lab{lab}",
            text("site.lab", lab=lab),
            " · ".join(escape(one.subject) for one in book.lessons if one.number in numbers),
        )
        for lab, numbers in LESSONS_OF_LAB.items()
    )
    appendices = (_card(at, text(f"site.{at}"), text(f"site.{at}_about")) for at in APPENDICES)
    return (
        f"{_cover(book)}{parts}<h2>{text('site.appendices')}</h2>{_cards(appendices)}"
        f"<h2>{text('site.slides')}</h2>{_cards(decks)}"
        f"<footer>{prose(text('site.install'))}{prose(text('site.credits'))}</footer>"
    )


def entrance() -> str:
    """It goes on to the browser's language. Without scripts, it offers both."""
    doors = []
    for lang in LANGUAGES:
        with speaking(lang):
            doors.append(
                f'<h1 lang="{lang}"><a href="{lang}/index.html">{text("site.name")}</a></h1>'
                f'<p lang="{lang}">{text("site.language")}</p>'
            )
    onwards = (
        f"const spoken = {list(LANGUAGES)};"
        "const wanted = navigator.languages.map((name) => name.slice(0, 2));"
        "location.replace(`${[...wanted, ...spoken].find((l) => spoken.includes(l))}/index.html`)"
    )
    body = f"<main>{''.join(doors)}</main>"
    head = f"<script>{onwards}</script>"
    return document(text("site.name"), body, style="main { padding: 2em }", head=head)


def _cover(book: Book) -> str:
    lesson = next((one for one in book.lessons if one.number == COVER_LESSON), book.lessons[0])
    cell = next(filter(lesson.is_explorer, lesson.cells))
    caption = prose(text("site.cover", title=lesson.title, link=f"{lesson.name}.html#{cell.id}"))
    return (
        f'<div class="cover"><div class="intro"><h1>{text("site.name")}</h1>'
        f"{prose(text('site.intro'))}</div>"
        f'<div class="live">{figure_html(lesson.figures[cell.id])}{caption}</div>'
        f'<p class="start"><a class="button primary" href="{book.lessons[0].name}.html">'
        f"{text('site.start')}</a></p></div>"
    )


def _lesson_card(lesson: Lesson, book: Book) -> str:
    above = (
        f'<span class="thumbnail" data-piece="{lesson.thumbnail}"></span>'
        * bool(lesson.thumbnail)
        + f'<span class="kicker">{text("site.lesson", number=lesson.name[:2])}'
        f"{lesson.progress}</span>"
    )
    question = prose(book.question_of(lesson))
    return _card(lesson.name, escape(lesson.subject), question and inside(question), above)


def _card(page: str, title: str, about: str, above: str = "") -> str:
    return (
        f'<li><a href="{page}.html">{above}<strong>{title}</strong><small>{about}</small></a></li>'
    )


def _cards(cards: Iterable[str]) -> str:
    return f'<ul class="cards">{"".join(cards)}</ul>'
