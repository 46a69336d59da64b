"""An error in a sheet names its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from coursekit.common.language import text
from coursekit.common.sources import line_of
from coursetools.lines import with_advice


def fault(line: int | None, message: str, /, **values: object) -> ValueError:
    """The error to raise for the catalogue's entry `sheets.<message>`, at this line."""
    what = text(f"sheets.{message}", **values)
    return ValueError(text("sheets.at_line", line=line, what=what) if line else what)


@contextmanager
def authors_code(line: int | None, message: str, /, **values: object) -> Iterator[None]:
    """Turn whatever the sheet's code raises into a `fault`, at its own line or else at `line`."""
    try:
        yield
    except Exception as error:
        raised = with_advice(error)
        if isinstance(error, FileNotFoundError):
            raised += ". " + text("sheets.data_advice")
        raise fault(line_of(error) or line, message, error=raised, **values) from error


def refuse(*faults: ValueError) -> None:
    """Raise one error that lists them all, if there are any."""
    if messages := dict.fromkeys(map(str, faults)):
        raise ValueError("\n".join(messages))
