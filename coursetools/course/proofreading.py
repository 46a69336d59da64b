"""Find the slips in a teacher's lesson that would otherwise build in silence."""

import ast
import difflib
import re
from collections.abc import Container, Iterable

from coursekit.common.language import text
from coursekit.common.sources import Cell, statements_of
from coursetools.course.course_file import DATA_PATH
from coursetools.course.learner import CHECK
from coursetools.lines import AuthorsError

TAGS = (
    *("answer", "key", "claim", "predict", "reveal", "recap", "terms", "statement"),
    *("detour", "stop", "reading", "next", "map", "slide", "proof", "example", "notes"),
    *("setup", "notebook"),
)
_PICTURE = re.compile(r"!\[[^\]]*\]\(([^)\s]+)")


def require_no_slip(cells: Iterable[Cell], questions: Container[str]) -> None:
    for cell in cells:
        slip = _misspelt_tag(cell) or _unanswerable(cell, questions) or _lost_picture(cell)
        if slip:
            raise AuthorsError(text("sheets.at_line", line=cell.line, what=slip))


def _misspelt_tag(cell: Cell) -> str:
    """Other tools have tags of their own, so only a near miss of ours is refused."""
    for tag in set(cell.tags) - set(TAGS):
        if meant := difflib.get_close_matches(tag.casefold(), TAGS, n=1, cutoff=0.8):
            return text("adapting.misspelt_tag", tag=tag, meant=meant[0])
    return ""


def _unanswerable(cell: Cell, questions: Container[str]) -> str:
    """An answer cell, and no other, ends on the check of a question that a key cell declares."""
    statements = statements_of(cell) if cell.is_code else []
    check = CHECK.match(ast.unparse(statements[-1])) if statements else None
    if "answer" not in cell.tags:
        return text("adapting.no_answer_tag") if check and "..." in cell.source else ""
    if not check:
        return text("adapting.no_check")
    return "" if check[1] in questions else text("adapting.no_key", name=check[1])


def _lost_picture(cell: Cell) -> str:
    for address in [] if cell.is_code else _PICTURE.findall(cell.source):
        if not address.startswith((DATA_PATH, "data:", "http://", "https://")):
            return f"{address} — {text('adapting.data_advice')}"
    return ""
