"""What only the owner of a table knows. Each question has a key, and True means "yes"."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from coursekit.common.language import text

ASKED_OUTRIGHT = ("same_people", "made_rows", "over_time", "by_place")  # no table can show these
ON_THE_TABLE = ("order", "copies")
ON_A_COLUMN = ("group", "time", "giveaway")


def key_of(kind: str, columns: Sequence[str]) -> str:
    """The key of a finding's question, such as "copies" or "group: patient"."""
    return f"{kind}: {' + '.join(columns)}" if columns else kind


def checked_answers(answers: Any, columns: Collection[str]) -> dict[str, bool | None]:
    """The answers, with None for each question asked outright that has none."""
    if not isinstance(answers, Mapping):
        raise ValueError(text("project.bad_answers", value=answers))
    for key, answer in answers.items():
        if not _is_a_question(str(key), columns):
            raise ValueError(text("project.no_question", key=key, keys=list(ASKED_OUTRIGHT)))
        if answer is not None and not isinstance(answer, bool):
            raise ValueError(text("project.bad_answer", key=key, value=answer))
    return {**dict.fromkeys(ASKED_OUTRIGHT), **answers}


def _is_a_question(key: str, columns: Collection[str]) -> bool:
    kind, _, names = key.partition(": ")
    if kind in ON_A_COLUMN:
        return names in columns or all(name in columns for name in names.split(" + "))
    return key in (*ASKED_OUTRIGHT, *ON_THE_TABLE)
