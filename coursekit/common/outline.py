"""Which lessons the course has, in what order, and where their files are.

`notebooks/outline.toml` declares ours. A teacher's course is a folder laid out like `notebooks/`,
whose `course.json` holds the keys that they changed.
"""

import json
import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from coursekit.common.language import language, text

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks inside the package; a checkout has them beside it.
CONTENT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent
NOTEBOOKS = CONTENT / "notebooks"
SHEETS = CONTENT / "exercises"
OUTLINE = NOTEBOOKS / "outline.toml"

KEYS_FILE, KEYS_FORMAT = "course.json", 1
CHOSEN = "COURSEKIT_COURSE"  # a variable of the environment, so that subprocesses follow it


@dataclass(frozen=True)
class CoursePart:
    title: str
    about: str
    lessons: list[str]


@dataclass(frozen=True)
class Outline:
    """The course in the current language. Every list holds its own lessons only, in its order."""

    title: str
    url: str  # of its site, or ""
    github: str | None  # where the site's files lie on GitHub, if the teacher has said
    languages: list[str]
    lessons: list[str]
    dropped: list[str]  # our lessons that it leaves out
    cover: str
    parts: list[CoursePart]
    labs: dict[str, list[str]]
    routes: dict[str, list[str]]
    questions: dict[str, str]


def course_folder() -> Path:
    return Path(os.environ.get(CHOSEN) or NOTEBOOKS)


def lesson_sources() -> dict[str, Path]:
    """The source of each lesson, in the order of the course. Undeclared ones come last."""
    found = _sources("[0-9]*")
    declared = [name for name in declared_lessons() if name in found]
    undeclared = [name for name in found if name not in declared]
    return {name: found[name] for name in declared + undeclared}


def companion_sources() -> dict[str, Path]:
    """The sources of the notebooks that are not lessons, such as the revision."""
    return _sources("[a-z]*")


def declared_lessons() -> list[str]:
    return teachers_keys().get("lessons") or lessons_of(shipped()["parts"])


def lessons_of(parts: Sequence[dict[str, Any]]) -> list[str]:
    return [name for part in parts for name in part["lessons"]]


@cache
def shipped() -> dict[str, Any]:
    """Our outline, as its file has it."""
    return tomllib.loads(OUTLINE.read_text(encoding="utf-8"))


def teachers_keys() -> dict[str, Any]:
    """The keys of the teacher's course file. Our own course has none."""
    file = course_folder() / KEYS_FILE
    return json.loads(file.read_bytes()) if file.is_file() else {}


def outline() -> Outline:
    ours, theirs = shipped(), teachers_keys()
    declared = ours | theirs
    for table in ("labs", "routes", "questions"):  # a teacher changes these entry by entry
        declared[table] = ours[table] | theirs.get(table, {})
    lessons, our_lessons = list(lesson_sources()), lessons_of(ours["parts"])
    if "core" not in theirs.get("routes", {}):
        own_lessons = [name for name in lessons if name not in our_lessons]
        declared["routes"]["core"] = ours["routes"]["core"] + own_lessons

    def in_the_course(lists: dict[str, list[str]]) -> dict[str, list[str]]:
        kept = {key: [name for name in lessons if name in names] for key, names in lists.items()}
        return {key: names for key, names in kept.items() if names}

    return Outline(
        title=_translated(declared["title"]),
        url=declared.get("url", ""),
        github=declared.get("github"),
        languages=declared["languages"],
        lessons=lessons,
        dropped=[name for name in our_lessons if name not in lessons],
        cover=declared["cover"],
        parts=_parts(declared["parts"], lessons),
        labs=in_the_course(declared["labs"]),
        routes=in_the_course(declared["routes"]),
        questions={name: _translated(words) for name, words in declared["questions"].items()},
    )


def _sources(pattern: str) -> dict[str, Path]:
    files = sorted((course_folder() / "src").glob(pattern))
    return {file.stem: file for file in files if file.suffix in (".py", ".ipynb")}


def _parts(declared: Sequence[dict[str, Any]], lessons: list[str]) -> list[CoursePart]:
    """A lesson with no part joins the one before it. An order that mixes the parts has only one."""
    part_of = {name: number for number, part in enumerate(declared) for name in part["lessons"]}
    previous = 0
    for name in lessons:
        if name not in part_of:
            part_of[name] = previous
        previous = part_of[name]
    runs = [(number, list(names)) for number, names in groupby(lessons, part_of.__getitem__)]
    numbers = [number for number, _ in runs]
    if numbers != sorted(numbers):
        return [CoursePart(text("sources.lessons"), "", lessons)]
    return [
        CoursePart(
            _translated(declared[n]["title"]), _translated(declared[n].get("about", "")), names
        )
        for n, names in runs
    ]


def _translated(words: str | dict[str, str]) -> str:
    """A text is given once, or as `{en = "…", fr = "…"}`."""
    if isinstance(words, str):
        return words
    return words.get(language()) or next(iter(words.values()))
