"""Upgrade a folder of results. Each step can be run again after an interruption."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursetools.grading.digests import digest
from coursetools.grading.mark.notes import KINDS
from coursetools.grading.mark.results import ANSWERS, Results, load_results, read_results
from coursetools.grading.migrations import KEPT
from coursetools.grading.migrations.old_journal import has_old_lines, rubric_ids, upgrade_journals
from coursetools.grading.people import fold, identifier
from coursetools.grading.platforms.interface import FEEDBACK, UPLOAD, Worksheet
from coursetools.grading.report.files import MANIFEST, keep_private
from coursetools.grading.report.history import UploadHistory
from coursetools.grading.report.pages import SUMMARY, WRITTEN
from coursetools.grading.spreadsheets import read_number, read_table
from coursetools.manifest import Manifest

COMPUTED = "computed.json"  # the automatic marks of format 1
_KINDS = {kind for kinds in KINDS.values() for kind in kinds}


def upgrade(folder: Path, release: str | None) -> None:
    """Do nothing if it is up to date. `release` is the stamp that it must have, if known."""
    answers = folder / ANSWERS
    if not answers.exists() and (folder / "grades.csv").exists():
        _upgrade_format_1(folder, release)
    elif answers.exists() and _is_format_2(answers):
        _upgrade_format_2(folder, release)
    if has_old_lines(folder):  # also when an old backup has been put back
        upgrade_journals(folder, load_results(folder))


def _is_format_2(answers: Path) -> bool:
    with answers.open("rb") as file:
        return file.read(13) == b'{"format": 2,'


def _require_release(found: str, release: str | None, folder: Path) -> None:
    if release not in (None, found):
        raise ValueError(text("grading.other_results", folder=folder))


def _upgrade_format_1(folder: Path, release: str | None) -> None:
    """It has no `answers.json`, so its marks wait for a run of `grade`. Keep what they need."""
    if (folder / f"{MANIFEST}.json").exists():  # a later release has been here
        return
    computed = folder / ".progress" / COMPUTED
    if computed.exists():
        _require_release(json.loads(computed.read_bytes())["release"], release, folder)
    (folder / KEPT).mkdir(mode=0o700, exist_ok=True)
    for path in (computed, folder / WRITTEN):
        if path.exists():
            shutil.copy(path, folder / KEPT)
    # Format 1 kept no list of its files: its grade book vouches for them.
    pages = [f"feedback/{page.name}" for page in folder.glob(f"feedback/*-{'[0-9a-f]' * 8}.html")]
    Manifest(folder, f"{MANIFEST}.json", [SUMMARY, WRITTEN, UPLOAD, FEEDBACK, *pages]).write({})


def _upgrade_format_2(folder: Path, release: str | None) -> None:
    content = (folder / ANSWERS).read_bytes()
    try:
        results = _results(json.loads(content), rubric_ids(folder))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(text("grading.damaged_answers", file=folder / ANSWERS)) from error
    _require_release(results.release, release, folder)
    keep_private(folder)
    write_whole(folder / KEPT / ANSWERS, content, private=True)
    if results.worksheet and (folder / UPLOAD).exists():
        UploadHistory(folder).note_written(_uploaded(folder / UPLOAD, results.worksheet))
    results.save(folder)


def _uploaded(path: Path, worksheet: Worksheet) -> dict[str, float]:
    """The grades in the upload, by participant."""
    if len(path.read_bytes().splitlines()) < 2:
        return {}
    table = read_table(path)
    grades = {
        identifier(table.words(row, "identifier|identifiant|id")): read_number(
            table.words(row, fold(worksheet.grade))
        )
        for row in table.rows
    }
    return {number: grade for number, grade in grades.items() if number and grade is not None}


def _results(data: dict[str, Any], ids: dict[str, dict[str, str]]) -> Results:
    for question in data["questions"]:
        known = ids.get(question["task"], {})
        question["rubric"] = {
            known.get(words) or digest(words): {"points": points, "text": words}
            for points, words in question.pop("criteria")
        }
    kept = ("sheet", "lang", "release", "max_points", "has_roster", "questions")
    results = read_results(
        {name: data[name] for name in kept}
        | {
            "updates": data.get("updates", 0),
            "entries": [_entry(entry) for entry in data["entries"]],
            "worksheet": data["export"] and _worksheet(data["export"]),
            "moves": [],
        }
    )
    listed = results.worksheet.participants if results.worksheet else {}
    entries = [
        replace(entry, recipients=[number for number in entry.recipients if number in listed])
        for entry in results.entries
    ]
    return replace(results, entries=entries) if results.worksheet else results


def _entry(entry: dict[str, Any]) -> dict[str, Any]:
    result = entry.pop("result")
    notes = [_note(words) for words in result["notes"]]
    if not result["answers"]:  # with no notebook, "withdrawn" asked nothing
        notes = [note for note in notes if note["kind"] != "withdrawn"]
    has_notebook = bool(result["answers"])
    is_common = any(note["kind"] == "common_copy" for note in notes)
    name = result["label"].rpartition(" (")[0] if result["platform_id"] else result["label"]
    return entry | {
        "label": result["label"],
        "name": "" if fold(name) == "participant" else name,
        "number": result["platform_id"],
        "copy": "" if is_common else result["student"],
        "answers": {question: _answer(found) for question, found in result["answers"].items()},
        "cell_errors": result["cell_errors"],
        "notes": [note | {"kind": _current_kind(note["kind"], has_notebook)} for note in notes],
    }


def _note(words: str) -> dict[str, str]:
    """A note was "kind: what happened. What to do"."""
    kind, _, sentences = words.partition(": ")
    detail = "" if kind in ("missing", "untouched") else re.split(r"\. [A-Z]", sentences)[0]
    return {"kind": kind if kind in _KINDS else "crash", "detail": detail}


def _current_kind(kind: str, has_notebook: bool) -> str:
    return "other_unreadable" if kind == "unreadable" and has_notebook else kind


def _answer(answer: dict[str, Any]) -> dict[str, Any]:
    """Its verdict stays as it was, follow-through included, until the class is graded again."""
    hold = {"reason": "worded", "facts": {"words": answer["hold"]}} if answer["hold"] else None
    return answer | {"hold": hold, "proposal": None}


def _worksheet(export: dict[str, Any]) -> dict[str, Any]:
    participants = {
        number: {name: listed[name] for name in ("name", "cells", "team", "is_late")}
        | {"is_locked": listed["is_excused"]}
        for number, listed in export["participants"].items()
        if listed["is_real"]
    }
    return export | {"participants": participants}
