"""What the grader found in one submission, as plain data."""

from dataclasses import dataclass, field
from typing import Any

from coursekit.common.language import text
from coursetools.grading.mark.judging.findings import Answer, Evidence, Part  # noqa: F401


@dataclass(frozen=True)
class Result:
    label: str
    platform_id: str | None = None
    student: str | None = None  # in the roster
    notes: list[str] = field(default_factory=list)  # for the teacher
    answers: dict[str, Answer] = field(default_factory=dict)  # empty if no notebook was run
    cell_errors: list[tuple[str, str]] = field(default_factory=list)  # first line, exception

    @staticmethod
    def read(data: dict[str, Any]) -> "Result":
        """The reverse of `dataclasses.asdict`, also after a trip through JSON."""
        answers = {name: Answer.read(answer) for name, answer in data["answers"].items()}
        errors = [(line, error) for line, error in data["cell_errors"]]
        nested: dict[str, Any] = {"answers": answers, "cell_errors": errors}
        return Result(**data | nested)


def note(status: str, **values: Any) -> str:
    """A word to sort by, the same in both languages, and what the teacher should do."""
    return f"{status.partition('.')[0]}: {text('grading.' + status.replace('.', '_'), **values)}"
