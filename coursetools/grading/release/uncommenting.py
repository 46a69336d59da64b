"""Bring back a solution that its author hid in comments, or below a blank."""

import ast
import re

_WHOLE_LINE = re.compile(r"^(?P<indent> *)# ?(?P<code>.+)$", re.MULTILINE)
# As in `share = ...  # kept / m`. Any label is skipped, as in `...  # answer: "b"`.
_AFTER_A_BLANK = re.compile(r"\.\.\. *# *(?:[\w ]+: *)?(?P<code>.+)$", re.MULTILINE)
_BLANK_RETURN = re.compile(r"\breturn \.\.\. *(#.*)?$", re.MULTILINE)


def with_lines_restored(code: str) -> str:
    """Comments that are code are code again, and no `return ...` cuts a function short."""

    def restored(comment: re.Match[str]) -> str:
        return comment["indent"] + comment["code"] if _is_code(comment["code"]) else comment[0]

    return _BLANK_RETURN.sub("pass", _WHOLE_LINE.sub(restored, code))


def with_blanks_filled(code: str) -> str:
    """Each `...` that is followed by code in a comment gives way to that code."""

    def filled(blank: re.Match[str]) -> str:
        is_a_value = bool(_statements(f"answer = {blank['code']}"))
        lists_options = " or " in blank["code"]  # as in `# "a", "b" or "c"`
        return blank["code"] if is_a_value and not lists_options else blank[0]

    return _AFTER_A_BLANK.sub(filled, code)


def _is_code(comment: str) -> bool:
    line = comment.strip()
    # Alone, the first line of a block does not parse: give it an `if` to follow, and a body.
    if line.startswith(("elif ", "else:")):
        line = f"if True: pass\n{line}"
    if line.endswith(":"):
        line += " pass"
    match _statements(line):
        case [] | [ast.While()]:  # prose, or a loop that may never end
            return False
        case [ast.Expr()]:  # a word such as TODO, or a call that its author did not want run
            return ".append(" in line  # but a solution's loop needs this one
    return True


def _statements(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except SyntaxError:
        return []
