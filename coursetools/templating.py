"""Pages from Jinja templates. Every value is escaped, unless it is `Markup`."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from coursekit.common.language import language, number, text
from coursetools.markup import coloured, text_with_formulas, to_html

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(text=text, language=language)
_ENVIRONMENT.filters.update(
    number=number,
    markdown=lambda prose: Markup(to_html(prose)),
    formulas=lambda words: Markup(text_with_formulas(words)),
    coloured=lambda code: Markup(coloured(code)),
)


def render(template: str, /, **values: Any) -> Markup:
    """The filled template. Its name is its path in this package, such as "site/home.html"."""
    return Markup(_ENVIRONMENT.get_template(template).render(values))
