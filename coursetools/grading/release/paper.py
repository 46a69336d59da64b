"""A release as one student sees it: their tasks, their numbers, their order of options."""

import textwrap
from dataclasses import dataclass, field, replace
from functools import cached_property

from coursekit.common.language import speaking
from coursekit.common.sources import Cell, fill
from coursekit.grading.items import Draw, Item
from coursekit.questions.attempt import plain
from coursekit.questions.question import OPTION
from coursetools.grading.release.faults import authors_code
from coursetools.grading.release.questions import Criterion, ReleasedQuestion, Task, Variant


@dataclass(frozen=True)
class Paper:
    lang: str
    max_points: float
    questions: dict[str, ReleasedQuestion]
    every_cell: list[Cell]  # of all the tasks
    variants: dict[str, Variant]  # an unknown student has only those that are the same for everyone
    former: list[tuple[Cell, str]] = field(default_factory=list)  # as `shown` before an update
    former_examples: dict[str, list[Draw]] = field(default_factory=dict)
    is_known: bool = True

    @cached_property
    def tasks(self) -> dict[str, int]:
        """The number of the student's task, for each question."""
        return {name: self.variants.get(name, Variant()).task for name in self.questions}

    @cached_property
    def items(self) -> dict[str, Item]:
        """What the student may know of each question, with their own public examples."""
        items = {name: self._task(name).item for name in self.questions}
        for name, variant in self.variants.items():
            if variant.examples:
                items[name] = replace(items[name], examples=variant.examples)
        return items

    @cached_property
    def draws(self) -> dict[str, Draw]:
        return {name: variant.draw for name, variant in self.variants.items() if variant.draw}

    @cached_property
    def solutions(self) -> dict[str, str]:
        return {
            name: variant.solution for name, variant in self.variants.items() if variant.solution
        }

    @cached_property
    def options(self) -> dict[str, dict[str, str]]:
        """For each shuffled choice, the letter in the source of each letter shown."""
        return {name: variant.options for name, variant in self.variants.items() if variant.options}

    @cached_property
    def rubrics(self) -> dict[str, str]:
        written = [name for name, question in self.questions.items() if question.kind == "written"]
        return {name: self._task(name).rubric for name in written}

    @cached_property
    def models(self) -> dict[str, str]:
        """The model answer of each written question."""
        return {name: self._task(name).model for name in self.rubrics}

    def criteria(self, name: str) -> list[Criterion]:
        return self._task(name).criteria

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells of this student's tasks, before their fields are filled."""
        of_others = {
            cell
            for name, question in self.questions.items()
            for number, task in enumerate(question.tasks)
            if number != self.tasks[name]
            for cell in task.cells
        }
        return [cell for cell in self.every_cell if cell.id not in of_others]

    def code(self, *tags: str) -> str:
        """The code of the cells that have one of these tags."""
        return "\n".join(cell.source for cell in self.cells if set(tags) & set(cell.tags))

    @cached_property
    def shown(self) -> list[tuple[Cell, str]]:
        """Each cell as it is handed out, and the question that it belongs to."""
        upcoming = list(self.questions)
        shown = []
        for cell in self.cells:
            if "support" in cell.tags:
                continue
            # A cell belongs to the next question to be answered, or else to the last one.
            question = upcoming[0] if upcoming else list(self.questions)[-1]
            answered_here = [name for name in upcoming if self.items[name].starter == cell.id]
            source = cell.source
            if cell.is_code:
                source = "".join(map(self._numbers, answered_here)) + source
            elif self.is_known:
                source = self._prose(cell, question)
            shown.append((replace(cell, source=source), question))
            for name in answered_here:
                shown.append((Cell(f"check-{len(shown)}", True, f'sheet.check("{name}")'), name))
                upcoming.remove(name)
        return shown

    @cached_property
    def starters(self) -> dict[str, str]:
        """The text of each question's answer cell, as it is handed out."""
        sources = {cell.id: cell.source for cell, _ in self.shown}
        return {name: sources[item.starter] for name, item in self.items.items()}

    def _task(self, name: str) -> Task:
        return self.questions[name].tasks[self.tasks[name]]

    def _numbers(self, name: str) -> str:
        """The lines of code that set the student's numbers for this question."""
        parameters = self.items[name].parameters if name in self.draws else []
        return "".join(_assignment(given, self.draws[name].givens[given]) for given in parameters)

    def _prose(self, cell: Cell, name: str) -> str:
        """The cell's text, with the student's numbers and their order of options."""
        fields = {"points": self.questions[name].points, "max_points": self.max_points}
        givens = self.draws[name].givens if name in self.draws else {}
        with speaking(self.lang):
            # First line by line, so that an error names its line.
            for number, line in enumerate(cell.source.split("\n"), cell.line):
                with authors_code(number, "broken_field"):
                    fill(line, fields | givens)
            prose = fill(cell.source, fields | givens)
        if "shuffle" not in cell.tags or name not in self.options:
            return prose
        wording, order = dict(OPTION.findall(prose)), self.options[name]
        return OPTION.sub(lambda line: f"- **{line[1]}.** {wording[order[line[1]]]}", prose)


def _assignment(name: str, given: object) -> str:
    line = f"{name} = {plain(given)!r}"
    # Line breaks are harmless inside brackets, but not inside quotes.
    if "'" in line or '"' in line:
        return line + "\n"
    return textwrap.fill(line, 90) + "\n"
