"""The glossary, from the "terms" cells of the lessons."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from coursekit.common.language import LANGUAGES, speaking, text
from coursekit.common.outline import lesson_sources, outline
from coursekit.common.sources import Cell, headings, languages_of, link, read_cells, written_cells

_ENTRY = re.compile(r"- \*\*(.+?)\*\*(?: \((.+?)\))?\s?: (.+)")


@dataclass(frozen=True)
class Term:
    name: str
    synonyms: list[str]
    translations: list[str]  # its name and synonyms in the other language, if the course has it
    definition: str  # Markdown
    lesson: str
    section: str  # the heading that it is declared under
    cell: str  # the id of that heading's cell


def terms(lang: str) -> list[Term]:
    """Every term of the course, in alphabetical order."""
    found = [term for source in lesson_sources().values() for term in terms_of(source, lang)]
    return sorted(found, key=lambda term: _unaccented(term.name))


def terms_of(source: Path, lang: str) -> Iterator[Term]:
    is_translated = len(outline().languages) == len(languages_of(written_cells(source))) == 2
    (other,) = set(LANGUAGES) - {lang}
    twins = iter([cell for cell in read_cells(source, other) if "terms" in cell.tags])
    section = ("", "")  # the last heading, and the id of its cell
    for cell in read_cells(source, lang):
        if "terms" not in cell.tags:
            if not cell.is_code and headings(cell.source):
                section = (headings(cell.source)[-1], cell.id)
            continue
        here = _entries(cell)
        translated = [names for names, _ in _entries(next(twins))] if is_translated else None
        if not here or (translated is not None and len(translated) != len(here)):
            raise ValueError(text("course.bad_terms", file=source.name, line=cell.line))
        for position, (names, definition) in enumerate(here):
            translations = translated[position] if translated else []
            yield Term(names[0], names[1:], translations, definition, source.stem, *section)


def glossary_cells(lang: str) -> list[Cell]:
    with speaking(lang):
        cells = [Cell("title", False, text("course.glossary"))]
        for letter, group in groupby(terms(lang), lambda term: _unaccented(term.name)[0].upper()):
            entries = "\n\n".join(map(_entry, group))
            cells.append(Cell(f"letter-{len(cells)}", False, f"## {letter}\n\n{entries}"))
    return cells


def _entries(cell: Cell) -> list[tuple[list[str], str]]:
    """The names and the definition on each line; nothing if one line cannot be read."""
    entries = []
    for line in cell.source.strip().splitlines():
        if not (found := _ENTRY.fullmatch(line)):
            return []
        synonyms = [name.strip() for name in found[2].split(";")] if found[2] else []
        entries.append(([found[1], *synonyms], found[3]))
    return entries


def _entry(term: Term) -> str:
    translations = text("course.translations", names=", ".join(term.translations))
    return text(
        "course.term",
        name=term.name,
        synonyms=f" ({', '.join(term.synonyms)})" if term.synonyms else "",
        definition=term.definition,
        translations=translations if term.translations else "",
        number=term.lesson[:2],
        link=link(term.lesson, term.section, term.cell),
    )


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name.casefold()) if c.isalnum())
