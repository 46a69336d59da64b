"""The reference of `coursekit`, read from its signatures and docstrings."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

import coursekit
import coursekit.project
from coursekit.common.language import text
from coursetools.markup import to_html
from coursetools.site.lesson import Lesson


@dataclass(frozen=True)
class DocstringParagraph:
    text: str

    @property
    def is_preformatted(self) -> bool:
        """Whether it is code or has indented lines. Any other paragraph is Markdown."""
        is_indented = any(line.startswith("  ") for line in self.text.split("\n"))
        is_code = re.match(r">>>|\w+ = \w+\(", self.text) is not None
        return is_indented or is_code


@dataclass(frozen=True)
class DocumentedCallable:
    signature: str  # with its name, and without annotations
    docstring: list[DocstringParagraph]


@dataclass(frozen=True)
class ReferenceEntry:
    name: str
    summary: Markup  # in the current language, while docstrings are in English
    itself: DocumentedCallable
    methods: list[DocumentedCallable]


def reference_entries(lessons: Sequence[Lesson]) -> list[ReferenceEntry]:
    """An entry for each public name, and one for the steps of `coursekit.project`."""
    entries = []
    for name in coursekit.__all__:
        public = getattr(coursekit, name)
        summary = _summary(name, rf"\b{name}\(", lessons)
        entries.append(
            ReferenceEntry(name, summary, _documented(name, public), _methods(name, public))
        )
    return [*entries, _project_entry(lessons)]


def _project_entry(lessons: Sequence[Lesson]) -> ReferenceEntry:
    project = coursekit.project
    members = []
    for name in sorted(project.__all__, key=str.islower, reverse=True):  # the functions first
        public = getattr(project, name)
        members += [_documented(name, public), *_methods(name, public)]
    summary = _summary("project", r"\bcoursekit\.project\b", lessons)
    itself = DocumentedCallable("import coursekit.project", _paragraphs(project))
    return ReferenceEntry("coursekit.project", summary, itself, members)


def _summary(name: str, use: str, lessons: Sequence[Lesson]) -> Markup:
    """The catalogue's line on this name, with links to the lessons that match the pattern `use`."""
    links = [
        f"[{lesson.label}]({lesson.name}.html)"
        for lesson in lessons
        if any(re.search(use, cell.source) for cell in lesson.cells)
    ]
    summary = text(f"reference.{name}")
    if links:
        summary += text("site.used_in", links=", ".join(links))
    return Markup(to_html(summary))


def _methods(name: str, public: Any) -> list[DocumentedCallable]:
    """The public methods of a class that have a docstring. A function has none."""
    if not inspect.isclass(public):
        return []
    return [
        _documented(f"{name}.{member}", method)
        for member, method in inspect.getmembers(public, inspect.isfunction)
        if not member.startswith("_") and method.__doc__
    ]


def _documented(name: str, function: Any) -> DocumentedCallable:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return DocumentedCallable(f"{name}{inspect.Signature(parameters)}", _paragraphs(function))


def _paragraphs(documented: Any) -> list[DocstringParagraph]:
    docstring = inspect.getdoc(documented) or ""
    if docstring.startswith(f"{documented.__name__}("):
        return []  # a dataclass with no docstring is given its signature as one
    return [DocstringParagraph(lines) for lines in docstring.split("\n\n")]
