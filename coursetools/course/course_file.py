"""Read a teacher's course file, and find the lessons and the data that lie beside it."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.common.language import LANGUAGES, text
from coursekit.common.outline import lessons_of, shipped

LESSON_NAME = re.compile(r"[0-9]{2}_[A-Za-z0-9_]+")
DATA_PATH = "../data/"  # from a lesson's notebook
KEYS = (
    *("title", "url", "languages", "lessons"),
    *("github", "cover", "parts", "labs", "routes", "questions"),
)
# Neither may hold a character that would end a link, or a string of the notebooks' first cell.
_URL = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%/@+-]*)?")
_GITHUB = re.compile(r"([\w.-]+(/[\w.-]+){2,})?")


@dataclass(frozen=True)
class TeachersCourse:
    keys: dict[str, Any]  # the file's keys, each in its one spelling; `lessons` is always there
    own: dict[str, Path]  # the new lessons and the edited copies that the course uses
    unused: list[Path]  # those that it leaves out
    data: dict[str, Path]  # by name in the folder `data`


def read_course_file(file: Path, our_lessons: list[str]) -> TeachersCourse:
    """A fault in the file is a `ValueError` that names the file and the key."""
    if not file.is_file():
        raise ValueError(text("adapting.no_file", file=file))
    try:
        written = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(text("adapting.not_toml", file=file, error=error)) from None
    beside = lessons_beside(file)
    try:
        keys = _checked(written, list(dict.fromkeys([*our_lessons, *beside])))
    except ValueError as error:
        raise ValueError(text("adapting.in_file", file=file, error=error)) from None
    own = {name: path for name, path in beside.items() if name in keys["lessons"]}
    unused = [path for name, path in beside.items() if name not in own]
    return TeachersCourse(keys, own, unused, _data_named_by(own, file.parent / "data"))


def lessons_beside(file: Path) -> dict[str, Path]:
    """The sources in the file's folder that are named like a lesson."""
    found: dict[str, Path] = {}
    for path in sorted(file.parent.glob("[0-9]*")):
        if path.suffix in (".py", ".ipynb") and LESSON_NAME.fullmatch(path.stem):
            if path.stem in found:
                raise ValueError(text("adapting.two_sources", one=found[path.stem], other=path))
            found[path.stem] = path
    return found


def names_data(source: str, name: str) -> bool:
    """Whether a lesson's source gives the path of this file of the folder `data`."""
    return bool(re.search(re.escape(DATA_PATH + name) + r"(?![\w.-])", source))


def _data_named_by(lessons: dict[str, Path], folder: Path) -> dict[str, Path]:
    """Students get only the files that a lesson names: the folder may also hold a sheet's key."""
    written = "\n".join(path.read_text(encoding="utf-8-sig") for path in lessons.values())
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path for name, path in files.items() if path.is_file() and names_data(written, name)
    }


def _checked(written: dict[str, Any], available: list[str]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in written.items():
        key = key.casefold()
        if key not in KEYS:
            raise ValueError(text("adapting.unknown_key", name=key, known=", ".join(KEYS)))
        keys[key] = _value(key, value, available)
    if "lessons" not in keys:
        keys["lessons"] = lessons_of(keys.get("parts", [])) or available
    _require_distinct_numbers(keys["lessons"])
    return keys


def _value(key: str, value: Any, available: list[str]) -> Any:
    match key, value:
        case "title", _:
            return _words(key, value)
        case "url", "":
            return ""
        case "url", str() if _URL.fullmatch(value.strip()):
            return value.strip().removesuffix("index.html").rstrip("/") + "/"
        case "github", str() if _GITHUB.fullmatch(value.strip("/")):
            return value.strip("/")
        case "languages", str():
            return _value(key, [value], available)
        case "languages", [_, *_] if all(str(lang).casefold() in LANGUAGES for lang in value):
            return [lang for lang in LANGUAGES if lang in map(str.casefold, value)]
        case "lessons", [_, *_]:
            return _lessons(key, value, available)
        case "cover", _:
            return _lesson(value, available)
        case "parts", [_, *_]:
            return [_part(part, available) for part in value]
        case "labs", dict() if all(re.fullmatch(r"lab[1-9][0-9]?", lab) for lab in value):
            return {lab: _lessons(key, names, available) for lab, names in value.items()}
        case "routes", dict() if value.keys() <= shipped()["routes"].keys():
            return {route: _lessons(key, names, available) for route, names in value.items()}
        case "questions", dict():
            return {_lesson(name, available): _words(key, words) for name, words in value.items()}
    raise _wrong_form(key, value)


def _part(part: Any, available: list[str]) -> dict[str, Any]:
    required, allowed = {"title", "lessons"}, {"title", "lessons", "about"}
    if not (isinstance(part, dict) and required <= part.keys() <= allowed):
        raise _wrong_form("parts", part)
    texts = {key: _words("parts", part[key]) for key in ("title", "about") if key in part}
    return texts | {"lessons": _lessons("parts", part["lessons"], available)}


def _words(key: str, words: Any) -> str | dict[str, str]:
    """A text on one line, given once or for each language."""
    if isinstance(words, str) and words.strip():
        return " ".join(words.split())
    if isinstance(words, dict) and words and words.keys() <= set(LANGUAGES):
        return {lang: str(_words(key, one)) for lang, one in words.items()}
    raise _wrong_form(key, words)


def _lessons(key: str, names: Any, available: list[str]) -> list[str]:
    if not isinstance(names, list):
        raise _wrong_form(key, names)
    return [_lesson(name, available) for name in names]


def _lesson(written: Any, available: list[str]) -> str:
    """The lesson that "03_hoeffding", "03_hoeffding.py", "03" or 3 stands for."""
    wanted = str(written).strip().casefold().removesuffix(".py").removesuffix(".ipynb")
    if wanted.isdigit():
        wanted = wanted.zfill(2)
    found = [name for name in available if wanted in (name.casefold(), name[:2])]
    if len(found) != 1:
        raise ValueError(text("adapting.unknown_lesson", name=written, known=", ".join(available)))
    return found[0]


def _require_distinct_numbers(lessons: list[str]) -> None:
    """A learner names a lesson by its number."""
    by_number: dict[str, str] = {}
    for name in lessons:
        if name[:2] in by_number:
            raise ValueError(text("adapting.same_number", one=by_number[name[:2]], other=name))
        by_number[name[:2]] = name


def _wrong_form(key: str, value: Any) -> ValueError:
    example = text(f"adapting.example_{key}")
    return ValueError(text("adapting.wrong_form", name=key, value=value, example=example))
