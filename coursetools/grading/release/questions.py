"""The parts of a release: the questions of a sheet, their tasks, and each student's variants."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from coursekit.common.sources import Cell
from coursekit.grading.items import Draw, Item

# "1: text" or "- 0,5 : texte", at the start of a line or of a sentence.
_CRITERION = re.compile(r"(?:^[-*]? *|(?<=\. ))(\d+(?:[.,]\d+)?)\s?: ", re.MULTILINE)


@dataclass(frozen=True)
class Criterion:
    """One item of a rubric."""

    points: float
    text: str


def criteria_in(rubric: str, points: float) -> list[Criterion]:
    """The items of a rubric given as text. Unless they add up to the points, it is one item."""
    before, *parts = _CRITERION.split(rubric)
    found = [
        Criterion(float(worth.replace(",", ".")), words.strip())
        for worth, words in zip(parts[::2], parts[1::2], strict=True)
    ]
    if found and not before.strip() and math.isclose(sum(one.points for one in found), points):
        return found
    return [Criterion(points, rubric)] if rubric else []


@dataclass(frozen=True)
class Task:
    """One of the alternative wordings of a question. Most questions have a single task."""

    item: Item
    cells: list[str] = field(default_factory=list)  # the ids of the cells that only it shows
    rubric: str = ""
    criteria: list[Criterion] = field(default_factory=list)
    model: str = ""  # a model written answer
    drawing: str = ""  # the code of its `cases` and `givens`, which an update must keep

    @staticmethod
    def read(data: dict[str, Any]) -> "Task":
        criteria = [Criterion(**criterion) for criterion in data.get("criteria", [])]
        return replace(Task(**data), item=Item.read(data["item"]), criteria=criteria)


@dataclass(frozen=True)
class ReleasedQuestion:
    """A question of the sheet, and a column of the grades. Each student gets one of its tasks."""

    tasks: list[Task]
    bonus: bool = False
    dropped: bool = False
    lesson: str = ""  # to reread

    @property
    def kind(self) -> str:
        return self.tasks[0].item.kind

    @property
    def points(self) -> float:
        return self.tasks[0].item.points

    @staticmethod
    def read(data: dict[str, Any]) -> "ReleasedQuestion":
        return replace(ReleasedQuestion(**data), tasks=list(map(Task.read, data["tasks"])))


@dataclass(frozen=True)
class Variant:
    """A question as one student gets it: their task, their numbers and their key."""

    task: int = 0
    draw: Draw | None = None  # a written answer has none
    examples: Draw | None = None  # the public ones, if they depend on the student's givens
    solution: str = ""  # as a student would type it
    options: dict[str, str] = field(default_factory=dict)  # letter shown: letter in the source

    @staticmethod
    def read(data: dict[str, Any]) -> "Variant":
        draw = Draw.read(data["draw"]) if data.get("draw") else None
        examples = Draw.read(data["examples"]) if data.get("examples") else None
        return replace(Variant(**data), draw=draw, examples=examples)


@dataclass(frozen=True)
class Copy:
    """One student's name, and the variants that are theirs alone."""

    name: str
    variants: dict[str, Variant]
    former: list[tuple[Cell, str]] = field(default_factory=list)  # as worded before an update
    former_examples: dict[str, list[Draw]] = field(default_factory=dict)

    @staticmethod
    def read(data: dict[str, Any]) -> "Copy":
        variants = {name: Variant.read(variant) for name, variant in data["deals"].items()}
        former = [(Cell(**cell), name) for cell, name in data.get("former", [])]
        earlier = data.get("former_examples", {})
        examples = {name: list(map(Draw.read, draws)) for name, draws in earlier.items()}
        return Copy(data["name"], variants, former, examples)
