"""A lesson's Markdown as HTML, with links to pages, curly quotes and formulas that wrap."""

import re
from functools import lru_cache

from markupsafe import Markup

from coursetools.markup import to_html
from coursetools.site.fragments import inner_html
from coursetools.site.wrapping import with_wrapping_formulas

_NOTEBOOK_WITH_A_PAGE = re.compile(
    r'(href="(?:\.\./\w+/)?(?:\d\d_\w+|glossary|which_method|your_own_numbers))\.ipynb'
)
_LINK_TO_A_CELL = re.compile(r'(href="\w+\.html#)cell-id=')  # on a page, the id alone will do
_LINK_TO_A_NOTEBOOK = re.compile(r'<a href="[\w./]+\.ipynb[^>]*>(?P<label>.*?)</a>')
# Code, formulas and tags are matched too, so that the quotes inside them are passed over.
_QUOTE = re.compile(r"<(code|math)\b.*?</\1>|<[^>]+>|(?P<quote>&quot;|')", re.DOTALL)
_BEFORE_OPENING_QUOTE = re.compile(r"(^|[\s(\[]|<\w[^>]*>)$")
_LOOK_BEHIND = 80  # characters, enough for an opening tag


@lru_cache(maxsize=4096)
def prose(markdown: str) -> Markup:
    """The Markdown as paragraphs, lists and other blocks."""
    html = _NOTEBOOK_WITH_A_PAGE.sub(r"\1.html", to_html(markdown))
    html = _LINK_TO_A_CELL.sub(r"\1", html)
    html = _LINK_TO_A_NOTEBOOK.sub(r"\g<label>", html)  # the other notebooks have no page
    return with_wrapping_formulas(Markup(_QUOTE.sub(_curly_quote, html)))


def inline_prose(markdown: str) -> Markup:
    """One line of Markdown, with no paragraph around it."""
    html = prose(markdown)
    return inner_html(html) if html else html


def jupyter_id(heading: str) -> str:
    """The id that Jupyter gives a heading, which the lessons' links use."""
    return "-".join(heading.split())


def _curly_quote(found: re.Match[str]) -> str:
    if not found["quote"]:
        return found[0]
    if found["quote"] == "'":
        return "’"
    before = found.string[max(0, found.start() - _LOOK_BEHIND) : found.start()]
    return "“" if _BEFORE_OPENING_QUOTE.search(before) else "”"
