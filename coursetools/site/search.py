"""The passages that `assets/search.js` ranks."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from coursekit.common.language import text
from coursetools.site.fragments import inner_html
from coursetools.site.glossary import GlossaryEntry
from coursetools.site.guides import own_numbers_parts
from coursetools.site.lesson import Lesson
from coursetools.site.prose import prose
from coursetools.site.reference import ReferenceEntry
from coursetools.templating import render_macro

_ENTRY_MACROS = "site/templates/macros/entries.html"


class SearchPassage(NamedTuple):
    link: str
    page: Markup
    heading: Markup
    html: Markup


def search_index(
    lessons: Sequence[Lesson], reference: Sequence[ReferenceEntry], terms: Sequence[GlossaryEntry]
) -> str:
    """The script that defines `PASSAGES`."""
    passages = [passage for lesson in lessons for passage in _lesson_passages(lesson)]
    passages += _own_numbers_passages()
    passages += [_reference_passage(entry) for entry in reference]
    passages += [_glossary_passage(term) for term in terms]
    return f"const PASSAGES = {json.dumps(passages, ensure_ascii=False)};\n"


def _lesson_passages(lesson: Lesson) -> Iterator[SearchPassage]:
    """A passage for each whole block, so that a result never cuts or flattens a formula."""
    heading = Markup()
    for block in lesson.blocks:
        if block.html.startswith(("<h2", "<h3")):
            heading = inner_html(block.html)
        elif not block.html.startswith("<h1"):
            link = f"{lesson.name}.html#{block.id}"
            yield SearchPassage(link, escape(lesson.title), heading, block.html)


def _own_numbers_passages() -> Iterator[SearchPassage]:
    page = escape(text("site.your_own_numbers"))
    yield SearchPassage("your_own_numbers.html", page, Markup(), prose(text("own_numbers.intro")))
    for name, part in own_numbers_parts().items():
        yield SearchPassage(f"your_own_numbers.html#{name}", page, escape(part.title), part.about)


def _reference_passage(entry: ReferenceEntry) -> SearchPassage:
    return SearchPassage(
        link=f"reference.html#{entry.name}",
        page=escape(text("site.reference")),
        heading=escape(entry.name),
        html=entry.summary + render_macro(_ENTRY_MACROS, "signature", entry.itself),
    )


def _glossary_passage(term: GlossaryEntry) -> SearchPassage:
    return SearchPassage(
        link=f"glossary.html#{escape(term.id)}",
        page=escape(text("site.glossary")),
        heading=term.name,
        html=render_macro(_ENTRY_MACROS, "definition", term),
    )
