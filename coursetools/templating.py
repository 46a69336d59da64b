"""Pages from Jinja templates. Every value is escaped, unless it is `Markup`."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from coursekit.common.language import LANGUAGES, language, number, speaking, text
from coursetools.markup import coloured, common_style, text_with_formulas, to_html, written_markdown


def _other_language() -> str:
    (other,) = set(LANGUAGES) - {language()}
    return other


def _text_in(lang: str, key: str) -> str:
    with speaking(lang):
        return text(key)


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(
    text=text,
    language=language,
    other_language=_other_language,
    text_in=_text_in,
    common_style=lambda: Markup(common_style()),
)
_remembered = lru_cache(4096)  # the desk writes a class's pages again after each mark
_ENVIRONMENT.filters.update(
    number=number,
    markdown=_remembered(lambda prose: Markup(to_html(prose))),
    formulas=_remembered(lambda words: Markup(text_with_formulas(words))),
    written_markdown=_remembered(lambda words: Markup(written_markdown(words))),
    coloured=_remembered(lambda code: Markup(coloured(code))),
)


def render(template: str, /, **values: Any) -> Markup:
    """The filled template. Its name is its path in this package, such as "site/home.html"."""
    return Markup(_ENVIRONMENT.get_template(template).render(values))


def render_macro(template: str, macro: str, /, *arguments: Any) -> Markup:
    """What one macro of a template gives, for code that needs a part of a page."""
    return getattr(_ENVIRONMENT.get_template(template).module, macro)(*arguments)


def document(title: str, body: str, *, style: str = "", head: str = "", policy: str = "") -> str:
    """A whole page in the current language: the common style, then `style`, then `head`.

    `title` is text; `body` and `head` are HTML; `policy` is a Content-Security-Policy.
    """
    return render(
        "templates/document.html",
        title=title,
        body=Markup(body),
        style=Markup(style),
        head=Markup(head),
        policy=policy,
    )
