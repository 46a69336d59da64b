"""Take apart the well-formed HTML that Markdown and our templates produce."""

import re
from html import unescape

from markupsafe import Markup

_TAG = re.compile(r"</?[a-z][^>]*>")
_VOID_TAG = re.compile(r"<(br|hr|img|input)\b|.*/>")


def elements(html: Markup) -> list[Markup]:
    """The outermost elements, without any text between them."""
    found = []
    depth = start = 0
    for tag in _TAG.finditer(html):
        if depth == 0:
            start = tag.start()
        if tag[0].startswith("</"):
            depth -= 1
        elif not _VOID_TAG.match(tag[0]):
            depth += 1
        if depth == 0:
            found.append(html[start : tag.end()])
    return found


def inner_html(element: Markup) -> Markup:
    """What stands between the element's opening and closing tags."""
    return element[element.index(">") + 1 : element.rindex("<")]


def children(element: Markup) -> list[Markup]:
    """The elements directly inside this one."""
    return elements(inner_html(element))


def with_id(element: Markup, element_id: str) -> Markup:
    """The element, with an `id` attribute."""
    attribute = Markup(' id="{}"').format(element_id)
    return Markup(re.sub(r"^<\w+", lambda opening: f"{opening[0]}{attribute}", element))


def plain_text(html: str) -> str:
    """The text without its tags, with single spaces."""
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
