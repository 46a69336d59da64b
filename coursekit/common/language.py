"""The current language, and the catalogue that holds every label and message in both."""

import re
import string
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from numbers import Number
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")
CATALOGUES = [Path(__file__).parents[1] / "catalogue"]  # the teacher's tools add theirs

_current = "en"


def language() -> str:
    return _current


def language_among(offered: Sequence[str]) -> str:
    """The current language if it is offered, and otherwise the first that is."""
    return _current if _current in offered else offered[0]


def set_language(lang: str) -> None:
    """Choose the language of figures, feedback and errors: "en" or "fr"."""
    global _current
    if lang not in LANGUAGES:
        raise ValueError(text("common.unknown_language", value=lang))
    _current = lang


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Use a language inside a `with` block only."""
    previous = _current
    set_language(lang)
    try:
        yield
    finally:
        set_language(previous)


def text(key: str, /, **values: Any) -> str:
    """The entry `topic.name` of the catalogue, in the current language, with its fields filled."""
    topic, name = key.split(".", 1)
    return _Formatter().format(entries(topic)[name][_current], **values)


@cache
def entries(topic: str) -> dict[str, dict[str, str]]:
    (file,) = (file for folder in CATALOGUES for file in folder.glob(f"{topic}.toml"))
    return tomllib.loads(file.read_text(encoding="utf-8"))


def number(value: Any, spec: str) -> str:
    """Format a number as the current language writes it: 14,979.5 or 14 979,5."""
    written = format(value, spec)
    if _current == "fr":
        written = written.translate({ord(","): "\u202f", ord("."): ",", ord("%"): "\u202f%"})
    return re.sub(r"^-", "−", written)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        # A field with no format quotes a value as Python would read it back.
        if format_spec and isinstance(value, Number):
            return number(value, format_spec)
        return format(value, format_spec)
