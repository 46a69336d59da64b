"""What surrounds every page: its head, the top bar and the contents."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from coursekit.common.language import LANGUAGES, entries, language, speaking, text
from coursetools.markup import document
from coursetools.site.lesson import Lesson

FIRST_LESSON_OF_PART = {"core": 0, "beyond": 7, "electives": 12}
LESSONS_OF_LAB = {1: (1, 2), 2: (3, 4), 3: (5, 6), 4: (7, 8, 9, 10)}
APPENDICES = ("glossary", "formulas", "reference")
ICONS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "search": "M16 16l5 5M18 11a7 7 0 1 1-14 0a7 7 0 0 1 14 0",
    "theme": "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
    "previous": "M15 5l-7 7l7 7",
    "next": "M9 5l7 7l-7 7",
}


@dataclass(frozen=True)
class Book:
    """The course in the current language. `assets` names the site's files under `assets/`."""

    lessons: Sequence[Lesson]
    terms: list[dict[str, Any]]
    assets: Collection[str]

    def parts(self) -> Iterator[tuple[str, list[Lesson]]]:
        starts = list(FIRST_LESSON_OF_PART.values())
        for part, start, end in zip(FIRST_LESSON_OF_PART, starts, [*starts[1:], 100], strict=True):
            if lessons := [lesson for lesson in self.lessons if start <= lesson.number < end]:
                yield text(f"site.{part}"), lessons

    def question_of(self, lesson: Lesson) -> str:
        """The question that a lesson answers, from the map in the first lesson."""
        row = rf"^\| \[.+\]\({lesson.name}\.ipynb\) \| (.+?) \|"
        found = re.search(
            row, "\n".join(cell.source for cell in self.lessons[0].cells), re.MULTILINE
        )
        return found[1] if found else text("site.first_question") * (lesson is self.lessons[0])

    def page(self, name: str, title: str, content: str, scripts: Sequence[str] = ()) -> str:
        body = (
            f'<a class="skip" href="#content">{text("site.skip")}</a>{self._bar(name)}'
            f'{self._contents(name)}<main id="content" class="{name}-page">{content}</main>'
        )
        return self.bare_page(title, body, "book.css", ["../assets/book.js", *scripts])

    def bare_page(self, title: str, body: str, style: str, scripts: Sequence[str]) -> str:
        said = {key[4:]: text(f"site.{key}") for key in entries("site") if key.startswith("say_")}
        head = [
            f'<link rel="stylesheet" href="../assets/{style}">',
            f"<script>const SAY = {json.dumps(said)}</script>",
            '<script src="../assets/page.js"></script>',  # not deferred: it sets the theme
            *(f'<script defer src="{script}"></script>' for script in scripts),
        ]
        return document(title, body, head="\n".join(head))

    def _bar(self, page: str) -> str:
        search = text("site.search")
        return (
            '<header class="bar">'
            + icon_button("menu", 'aria-expanded="false" aria-controls="contents"')
            + f'<a class="name" href="index.html">{text("site.name")}</a>'
            f'<form action="search.html" role="search"><input type="search" name="q" '
            f'placeholder="{search}" aria-label="{search}"></form>'
            f'<a class="icon search" href="search.html" aria-label="{search}">{_icon("search")}</a>'
            f"{language_switch(page)}{icon_button('theme')}</header>"
        )

    def _contents(self, page: str) -> str:
        def entry(name: str, label: str, sections: str = "") -> str:
            current = ' aria-current="page"' * (name == page)
            return f'<li><a href="{name}.html"{current}>{label}</a>{sections * (name == page)}</li>'

        def lesson_entry(lesson: Lesson) -> str:
            label = f"<b>{lesson.number:02}</b><span>{escape(lesson.subject)}</span>"
            sections = (f'<li><a href="#{at}">{html}</a></li>' for at, html in lesson.headings)
            return entry(lesson.name, label + lesson.progress, f"<ul>{''.join(sections)}</ul>")

        groups = [(title, map(lesson_entry, lessons)) for title, lessons in self.parts()]
        appendices = [entry(name, text(f"site.{name}")) for name in APPENDICES]
        decks = [entry(f"slides_lab{lab}", text("site.lab", lab=lab)) for lab in LESSONS_OF_LAB]
        listed = [*groups, (text("site.appendices"), appendices), (text("site.slides"), decks)]
        lists = "".join(f"<p>{title}</p><ul>{''.join(items)}</ul>" for title, items in listed)
        return f'<nav id="contents" aria-label="{text("site.menu")}">{lists}</nav>'


def language_switch(page: str) -> str:
    (other,) = set(LANGUAGES) - {language()}
    with speaking(other):
        name = text("site.language")
    return f'<a class="language" lang="{other}" href="../{other}/{page}.html">{name}</a>'


def icon_button(name: str, attributes: str = "") -> str:
    label = text(f"site.{name}")
    opening = f'<button class="icon {name}" aria-label="{label}" title="{label}" {attributes}>'
    return f"{opening}{_icon(name)}</button>"


def _icon(name: str) -> str:
    return f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{ICONS[name]}"/></svg>'
