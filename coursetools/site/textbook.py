"""The course as a textbook: which lessons form each part and each lab."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from coursekit.common.language import text
from coursetools.site.guides import GUIDES
from coursetools.site.lesson import Lesson

LESSONS_OF_PART = {"core": range(7), "beyond": range(7, 12), "electives": range(12, 100)}
LESSONS_OF_LAB = {1: (1, 2), 2: (3, 4), 3: (5, 6), 4: (7, 8, 9, 10)}


@dataclass(frozen=True)
class Textbook:
    """The lessons in the current language, in order."""

    lessons: Sequence[Lesson]
    guides = GUIDES
    appendices = ("glossary", "formulas", "reference")

    @cached_property
    def parts(self) -> dict[str, list[Lesson]]:
        """The lessons of each part that has any."""
        parts = {part: self._numbered(numbers) for part, numbers in LESSONS_OF_PART.items()}
        return {part: lessons for part, lessons in parts.items() if lessons}

    @cached_property
    def labs(self) -> dict[int, list[Lesson]]:
        """The lessons of each lab."""
        return {lab: self._numbered(numbers) for lab, numbers in LESSONS_OF_LAB.items()}

    def question_of(self, lesson: Lesson) -> str:
        """The question that a lesson answers, as Markdown, from the first lesson's table."""
        first = self.lessons[0]
        row = rf"^\| \[.+\]\({lesson.name}\.ipynb\) \| (.+?) \|"
        found = re.search(row, "\n".join(cell.source for cell in first.cells), re.MULTILINE)
        if found:
            return found[1]
        return text("site.first_question") if lesson is first else ""

    def _numbered(self, numbers: Sequence[int]) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.number in numbers]
