"""Read what is typed in the desk's dialogs."""

from collections.abc import Mapping

from coursekit.common.language import text
from coursetools.grading.spreadsheets import read_number

Form = Mapping[str, str]


class FieldError(ValueError):
    """The dialog opens again with all that was typed, and the cursor in this field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def number_in(form: Form, field: str, least: float, most: float, unit: str = "") -> float:
    typed = form.get(field, "").strip()
    number = read_number(typed.lstrip("+-−").removesuffix(unit))
    if number and typed.startswith(("-", "−")):
        number = -number
    if number is None or not least <= number <= most:
        raise FieldError(field, text("desk.bad_points", value=typed, least=least, most=most))
    return number
