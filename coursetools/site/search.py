"""The search page, and the passages that `assets/search.js` ranks."""

import json
from collections.abc import Iterable, Iterator
from html import escape

from coursekit.common.language import text
from coursetools.site.lesson import Lesson
from coursetools.site.prose import inside

Passage = tuple[str, str, str, str]  # its link, its page, its heading, and its HTML


def search_page() -> str:
    search = text("site.search")
    return (
        f'<h1>{search}</h1><form><input type="search" name="q" aria-label="{search}" '
        f'aria-describedby="found" autofocus></form><p id="found" role="status"></p>'
        '<div id="results"></div>'
    )


def passages_of(lesson: Lesson) -> Iterator[Passage]:
    """Whole paragraphs, so that a result never cuts or flattens a formula."""
    heading = ""
    for place, block in lesson.blocks:
        if block.startswith(("<h2", "<h3")):
            heading = inside(block)
        elif not block.startswith("<h1"):
            yield f"{lesson.name}.html#{place}", escape(lesson.title), heading, block


def search_index(passages: Iterable[Passage]) -> str:
    return f"const PASSAGES = {json.dumps(list(passages), ensure_ascii=False)};\n"
