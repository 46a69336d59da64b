"""The course as a textbook: the lessons of each part and of each lab."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from coursekit.common.language import language
from coursekit.common.outline import Outline
from coursekit.common.sources import typeset
from coursetools.site.guides import GUIDES
from coursetools.site.lesson import Lesson


@dataclass(frozen=True)
class Textbook:
    """The lessons in the current language, in order."""

    lessons: Sequence[Lesson]
    course: Outline
    guides = GUIDES
    appendices = ("glossary", "formulas", "reference", "running")

    @cached_property
    def parts(self) -> list[tuple[str, list[Lesson]]]:
        """The title and the lessons of each part."""
        return [(part.title, self._named(part.lessons)) for part in self.course.parts]

    @cached_property
    def labs(self) -> dict[int, list[Lesson]]:
        """The lessons of each lab, by its number."""
        labs = self.course.labs.items()
        return dict(
            sorted((int(lab.removeprefix("lab")), self._named(names)) for lab, names in labs)
        )

    def question_of(self, lesson: Lesson) -> str:
        """The question that a lesson answers, as Markdown."""
        return typeset(self.course.questions.get(lesson.name, ""), language())

    def _named(self, names: Sequence[str]) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.name in names]
