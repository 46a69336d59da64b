"""Write files whole or not at all, and tell whether their content has changed."""

import hashlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursekit.common.language import text

# What Windows answers about a file that another program holds: access denied, sharing violation.
HELD_ON_WINDOWS = (5, 32)


def write_whole(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """An interruption leaves the old file or the new one, never a part. Text becomes UTF-8.

    Only its owner can read a `private` file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if private:
            draft.touch(mode=0o600)
        draft.write_bytes(as_bytes(content))
        with unless_open(path):
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def sha256(content: str | bytes) -> str:
    """The SHA-256 digest, as 64 hexadecimal digits. Text is hashed as UTF-8."""
    return hashlib.sha256(as_bytes(content)).hexdigest()


@contextmanager
def unless_open(path: Path) -> Iterator[None]:
    """Where Windows refuses to replace or remove a file, tell the user to close it."""
    try:
        yield
    except PermissionError as error:
        if getattr(error, "winerror", None) in HELD_ON_WINDOWS:
            raise PermissionError(text("files.close_it", file=path)) from error
        raise
