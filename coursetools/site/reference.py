"""The reference of `coursekit`, read from its signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import coursekit
from coursekit.common.language import text
from coursetools.markup import coloured, to_html
from coursetools.site.lesson import Lesson


def entries(lessons: Sequence[Lesson]) -> Iterator[tuple[str, str]]:
    """Each public name, with its HTML."""
    for name in coursekit.__all__:
        thing = getattr(coursekit, name)
        links = ", ".join(
            f"[{lesson.name[:2]}]({lesson.name}.html)"
            for lesson in lessons
            if any(re.search(rf"\b{name}\(", cell.source) for cell in lesson.cells)
        )
        summary = text(f"reference.{name}") + (text("site.used_in", links=links) if links else "")
        parts = [f"<h2>{name}</h2>", to_html(summary), _described(name, thing)]
        if inspect.isclass(thing):
            parts += [
                _described(f"{name}.{member}", method)
                for member, method in inspect.getmembers(thing, inspect.isfunction)
                if not member.startswith("_") and method.__doc__
            ]
        yield name, "".join(parts)


def _described(name: str, thing: Any) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name != "self"
    ]
    call = coloured(f"{name}{inspect.Signature(parameters)}")
    doc = "".join(map(_paragraph, (inspect.getdoc(thing) or "").split("\n\n")))
    return f'<pre class="code call">{call}</pre><div lang="en">{doc}</div>'


def _paragraph(lines: str) -> str:
    laid_out = lines.startswith(">>>") or "\n  " in f"\n{lines}"
    return f'<pre class="doc">{escape(lines)}</pre>' if laid_out else to_html(lines)
