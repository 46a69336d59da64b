"""Reconcile today's grader with what an earlier one found in the same notebooks.

An answer that has not changed keeps its old fingerprint, and so the teacher's mark. One whose
automatic mark would fall is held. Both are worked out on the first run, and kept for the next ones.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursetools.grading.mark.entries import Judged
from coursetools.grading.mark.judging.findings import Answer, Hold, Part
from coursetools.grading.mark.regrading import PointsByRow
from coursetools.grading.mark.results import ANSWERS, page_of
from coursetools.grading.migrations import KEPT
from coursetools.grading.migrations.old_results import COMPUTED
from coursetools.grading.release.record import Release

LINKS = "links.json"
Links = dict[str, dict[str, dict[str, Any]]]  # by page, then by question


def old_points(folder: Path) -> PointsByRow:
    """The automatic marks of format 1, by page. Empty for results of any other format."""
    path = folder / KEPT / COMPUTED
    rows = json.loads(path.read_bytes())["rows"] if path.exists() else {}
    return {
        page: points
        for page, points in rows.items()
        if any(found is not None for name, found in points.items() if name != "total")
    }


def reconciled(judged: list[Judged], folder: Path, release: Release) -> list[Judged]:
    path = folder / KEPT / LINKS
    if not path.parent.exists():
        return judged
    if not path.exists():
        write_whole(path, json.dumps(_links(judged, folder, release)))
    links: Links = json.loads(path.read_bytes())
    found = []
    for one in judged:
        theirs = links.get(page_of(one.submission.label), {})
        answers = {
            name: _linked(answer, theirs.get(name), release.questions[name].points)
            for name, answer in one.findings.answers.items()
        }
        found.append(replace(one, findings=replace(one.findings, answers=answers)))
    return found


def _linked(answer: Answer, link: dict[str, Any] | None, out_of: float) -> Answer:
    if link is None or link["new"] != answer.fingerprint:
        return answer
    answer = replace(answer, fingerprint=link["old"])
    if _would_fall(answer, link["points"], out_of):
        hold = Hold("earlier_grader", {"points": f"{link['points']:g}"})
        return replace(answer, hold=hold, signature="")
    return answer


def _would_fall(answer: Answer, old: float | None, out_of: float) -> bool:
    return old is not None and answer.share is not None and round(answer.share * out_of, 2) < old


def _links(judged: list[Judged], folder: Path, release: Release) -> Links:
    path = folder / KEPT / ANSWERS
    entries = json.loads(path.read_bytes())["entries"] if path.exists() else []
    old_answers = {page_of(one["result"]["label"]): one["result"]["answers"] for one in entries}
    format_1 = old_points(folder)
    links: Links = {}
    for one in judged:
        page = page_of(one.submission.label)
        for name, answer in one.findings.answers.items():
            old, out_of = old_answers.get(page, {}).get(name), release.questions[name].points
            points = format_1.get(page, {}).get(name)
            if old and old["share"] is not None:
                points = round(old["share"] * out_of, 2)
            links.setdefault(page, {})[name] = {
                "new": answer.fingerprint,
                "old": old["fingerprint"] if old and _is_same(old, answer) else answer.fingerprint,
                # A mark that falls later, under a corrected key, is not this grader's doing.
                "points": points if _would_fall(answer, points, out_of) else None,
            }
    return links


def _is_same(old: dict[str, Any], new: Answer) -> bool:
    """Whether two graders, which do not gather quite the same cells, have met the same answer."""
    if old["parts"] or new.parts:
        return _writing([Part(**part) for part in old["parts"]]) == _writing(new.parts)
    old_lines, new_lines = _lines(old["evidence"]["code"]), _lines(new.evidence.code)
    has_same_code = old_lines <= new_lines or new_lines <= old_lines
    return has_same_code and old["evidence"]["returned"] == new.evidence.returned


def _writing(parts: list[Part]) -> tuple[Counter[str], set[str]]:
    """The words in the question's place, or else those found elsewhere; and the files."""
    texts = [part for part in parts if part.kind in ("text", "code")]
    in_place = [part for part in texts if not part.elsewhere]
    read = " ".join(part.text for part in in_place or texts)
    signs = re.findall(r"""\w+|[^\s\w#"']""", read)
    return Counter(signs), {part.file for part in parts if part.file}


def _lines(code: str) -> set[str]:
    return {line.rstrip() for line in code.splitlines() if line.strip()}
