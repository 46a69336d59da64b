"""Copy from the release what the desk and the pages show of each question."""

import re

from coursetools import pictures
from coursetools.grading.digests import digest
from coursetools.grading.mark.results import AskedQuestion, Results, Rubric, RubricItem
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.record import Release

_HEADING = re.compile(r"(?m)^## (.*?)(?: \([^()]*\))? *$")  # without the points that follow it


class AskedQuestions:
    """Keeps each wording of a question once, however many students had it."""

    def __init__(self, release: Release, last_run: Results) -> None:
        self.all: list[AskedQuestion] = []
        self._release = release
        self._old_rubrics = {question.task: question.rubric for question in last_run.questions}
        self._position: dict[tuple[str, str], int] = {}
        self._of_student: dict[str | None, list[int]] = {}
        self._of_student[None] = self.of(next(iter(release.copies)))

    def of(self, student: str | None) -> list[int]:
        """The positions in `all` of a student's questions. An unknown student has the first."""
        if student not in self._of_student:
            paper = self._release.paper(student)
            self._of_student[student] = [
                self._keep(self._asked(paper, name, prose))
                for name, prose in _statements(paper).items()
            ]
        return self._of_student[student]

    def _keep(self, question: AskedQuestion) -> int:
        wording = (question.task, question.statement)
        if wording not in self._position:
            self._position[wording] = len(self.all)
            self.all.append(question)
        return self._position[wording]

    def _asked(self, paper: Paper, name: str, prose: str) -> AskedQuestion:
        released, task = self._release.questions[name], f"{name}/{paper.tasks[name]}"
        # What stands above the question's own heading introduces the sheet, or a part of it.
        *above, statement = _HEADING.split(prose)
        items = [RubricItem(item.points, item.text) for item in paper.criteria(name)]
        return AskedQuestion(
            name=name,
            task=task,
            title=above[-1] if above else name,
            statement=statement.strip(),
            points=released.points,
            is_written=released.kind == "written",
            is_bonus=released.bonus,
            is_dropped=released.dropped,
            lesson=released.lesson,
            rubric=with_ids(items, self._old_rubrics.get(task, {})),
            model=paper.models.get(name, ""),
            task_number=paper.tasks[name] + 1 if len(released.tasks) > 1 else 0,
        )


def with_ids(items: list[RubricItem], old: Rubric) -> Rubric:
    """The items by id. One that an update moved, or reworded in place, keeps its id and ticks."""
    ids = {item.text: key for key, item in old.items()}
    texts = {item.text for item in items}
    if len(items) == len(old):
        for item, (key, former) in zip(items, old.items(), strict=True):
            if former.text not in texts:
                ids.setdefault(item.text, key)
    return {ids.get(item.text) or digest(item.text): item for item in items}


def _statements(paper: Paper) -> dict[str, str]:
    """For each question, the prose that stands before its answer cell."""
    prose: dict[str, list[str]] = {name: [] for name in paper.items}
    answered = set()
    for cell, name in paper.shown:
        if cell.id == paper.items[name].starter:
            answered.add(name)
        elif not cell.is_code and name not in answered:
            prose[name].append(pictures.tags_as_markdown(cell.source))
    return {name: "\n\n".join(cells) for name, cells in prose.items()}
