"""The glossary's page."""

from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import quote

from coursekit.common.language import LANGUAGES, language, text
from coursetools.site.prose import inside, prose, section_id


def entries(terms: list[dict[str, Any]]) -> Iterator[tuple[str, str, str]]:
    """Each term's id, which is the same in both languages, its name, and the rest as HTML."""
    (other,) = set(LANGUAGES) - {language()}
    for term in terms:
        english = term["name"] if language() == "en" else term["translations"][0]
        synonyms = f"*{', '.join(term['synonyms'])}*. " if term["synonyms"] else ""
        lesson = text("site.lesson", number=term["lesson"][:2])
        place = f"{term['lesson']}.html#{quote(section_id(term['section']))}"
        taught = f'<a href="{place}">{lesson}</a>'
        translations = inside(prose(", ".join(term["translations"])))
        yield (
            escape(english.replace(" ", "-")),
            inside(prose(term["name"])),
            f'{prose(synonyms + term["definition"])}<p class="aside">{text("site.translated")} '
            f'<span lang="{other}">{translations}</span> · {taught}</p>',
        )


def glossary_page(listed: list[tuple[str, str, str]]) -> str:
    sections = (f'<section id="{at}"><h2>{name}</h2>{rest}</section>' for at, name, rest in listed)
    return f"<h1>{text('site.glossary')}</h1>{''.join(sections)}"
