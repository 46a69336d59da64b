"""Which of a notebook's variables a piece of compiled code names."""

from collections.abc import Iterator
from dis import EXTENDED_ARG, opmap
from types import CodeType

_LOAD_GLOBAL, _LOAD_NAME, _STORE_NAME = (
    opmap["LOAD_GLOBAL"],
    opmap["LOAD_NAME"],
    opmap["STORE_NAME"],
)


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code itself, then that of each function, class and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def global_names(code: CodeType) -> set[str]:
    """The names that a function looks up in its notebook."""
    return {name for part in nested_code(code) for name, is_set in variables(part) if not is_set}


def variables(code: CodeType) -> Iterator[tuple[str, bool]]:
    """Each use of a variable that is not local, in order, and whether that use sets it.

    `dis.get_instructions` tells the same, and would take a fifth of the time of grading.
    """
    argument = 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        argument |= low_byte
        if operation == _LOAD_GLOBAL:  # its lowest bit is a flag
            yield code.co_names[argument >> 1], False
        elif operation in (_LOAD_NAME, _STORE_NAME):
            yield code.co_names[argument], operation == _STORE_NAME
        argument = argument << 8 if operation == EXTENDED_ARG else 0
