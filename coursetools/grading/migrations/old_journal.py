"""`marks.jsonl` of format 2: a header, then lines that set keys, of which the last one counted.

Each line becomes an action whose id is a digest of that line and of all before it. So two copies
of one journal have the same actions as far as they agree, and can be merged.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.actions import Action, Changes, Key, State
from coursetools.grading.mark.decisions.assembly import make_rows
from coursetools.grading.mark.decisions.journal import EVERY_FILE, line_of
from coursetools.grading.mark.decisions.marks import Mark, Penalty, SetTotal
from coursetools.grading.mark.results import Results
from coursetools.grading.migrations import KEPT

_HEADER = b'{"format": 2,'
_UNKNOWN = -1.0  # no answers earn this, so a total that was set on them is asked about again
Lines = list[dict[str, Any]]


def has_old_lines(folder: Path) -> bool:
    return any(map(_is_old, folder.glob(EVERY_FILE)))


def upgrade_journals(folder: Path, results: Results | None) -> None:
    for path in filter(_is_old, sorted(folder.glob(EVERY_FILE))):
        upgraded = [
            line_of(action, header["release"])
            for header, *lines in _journals_in(path)
            for action in _actions(lines, results)
        ]
        content = path.read_bytes()
        write_whole(folder / KEPT / f"marks-{digest(content.hex())}.jsonl", content)
        write_whole(path, b"".join(upgraded))


def old_values(folder: Path, kind: str) -> dict[Key, Any]:
    """The last values of that kind, in the old journals that the folder has or had."""
    paths = [*(folder / KEPT).glob(EVERY_FILE), *filter(_is_old, folder.glob(EVERY_FILE))]
    return {
        tuple(key[1:]): value
        for path in paths
        for _, *lines in _journals_in(path)
        for line in lines
        for key, value in line["set"]
        if key[0] == kind
    }


def rubric_ids(folder: Path) -> dict[str, dict[str, str]]:
    """For each task, the id of each item's text."""
    return {task: ids for (task,), ids in old_values(folder, "rubric").items()}


def _is_old(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def _journals_in(path: Path) -> list[Lines]:
    """Each starts with its header. There are several if files were joined."""
    journals: list[Lines] = []
    *whole, _ = path.read_bytes().split(b"\n")  # a line cut short was never saved
    for number, line in enumerate(whole, 1):
        try:
            data = json.loads(line)
            if line.startswith(_HEADER):
                journals.append([data])
            else:
                journals[-1].append(data | {"set": data["set"]})
        except (ValueError, LookupError, TypeError) as error:
            raise ValueError(text("grading.damaged_marks", file=path, line=number)) from error
    return journals


def _actions(lines: Lines, results: Results | None) -> list[Action]:
    """A set total needs the row's final points, so the lines are read twice."""
    first = State(_JournalReader(lines, results, State([])).actions())
    return list(_JournalReader(lines, results, first).actions())


class _JournalReader:
    def __init__(self, lines: Lines, results: Results | None, final: State) -> None:
        self.lines, self.final = lines, final
        self.rows = {row.page: row for row in make_rows(results, final)} if results else {}
        self.entries = {entry.page: entry for entry in results.entries} if results else {}
        self.chain = ""
        self.given_to_absent: dict[str, float] = {}  # such a total could outlast a late notebook
        self.new_ids: dict[str, str] = {}  # comments and added items were merely counted
        self.commented: dict[tuple[str, str], Changes] = defaultdict(dict)

    def actions(self) -> Iterator[Action]:
        earlier: dict[Key, list[str]] = defaultdict(list)
        undoable: list[str] = []
        for position, line in enumerate(self.lines):
            self.chain = digest([self.chain, line])
            changes: Changes = {}
            for key, value in line["set"]:
                changes |= self._changes(tuple(key), value)
            # Format 2 kept no time, so its actions have their position instead.
            action = Action(digest([self.chain, list(changes.items())]), "", position)
            if "undo" in line:
                yield replace(action, undoes=undoable.pop())
                continue
            if "at" in line:
                undoable.append(action.id)
            if changes:
                replaces = sorted({one for key in changes for one in earlier[key]})
                yield replace(action, changes=changes, replaces=replaces, card=line.get("at", []))
            for key in changes:
                earlier[key].append(action.id)

    def _changes(self, key: Key, value: Any) -> Changes:
        match key:
            case ("mark", page, "total"):
                return {("total", page): value and vars(self._total(page, value))}
            case ("mark", page, "status:late"):
                penalty = value and vars(Penalty(value["points"] or 0, value["judged"]))
                return {("penalty", page): penalty}
            case ("mark", page, column) if column.startswith("status:"):
                renamed = {"status:seen": "missing", "status:unreadable": "other_unreadable"}
                kind = renamed.get(column, column.removeprefix("status:"))
                return {("confirmed", page, kind): value and value["judged"]}
            case ("mark", page, question):
                mark = self._mark(question, value).stored() if value else None
                return {key: mark} | self._comments(page, question, value)
            case ("item", task, item):
                return {("item", task, self._item(task.rpartition("/")[0], item)): value}
            case ("comment", name):
                return {("comment", name.rpartition("/")[0], self._new_id(name)): value}
            case ("cell", page, header):
                free = "adjustments (2)" if header == "adjustments" else header
                return {("cell", page, free): value or None}
            case ("removed", page):
                entry = self.entries.get(page)
                return {key: entry.fingerprint if entry and value else None}
            case ("added", _):
                return {key: value}
        return {}  # the rest told what grades.csv was written from

    def _mark(self, question: str, old: dict[str, Any]) -> Mark:
        return Mark(
            judged=old["judged"],
            out_of=old.get("out_of"),
            # Ticks replaced the grader's points. If that cost points, the teacher is asked again.
            automatic=0 if old["points"] is None else old.get("over"),
            points=old["points"],
            ticks=[self._item(question, item) for item in old["ticks"]],
            is_apart=old["alone"],
        )

    def _comments(self, page: str, question: str, old: dict[str, Any] | None) -> Changes:
        """Those that the old mark lists are put on, and all that it ever listed before come off."""
        given: Changes = {}
        if old:
            ids = map(self._new_id, old["comments"])
            given = {("commented", page, question, key): old["judged"] for key in ids}
        self.commented[page, question] |= dict.fromkeys(given)
        return self.commented[page, question] | given

    def _total(self, page: str, old: dict[str, Any]) -> SetTotal:
        """The same grade as before, when a penalty did not count under a set total."""
        row, points = self.rows.get(page), old["points"]
        penalty = self.final.get("penalty", page)
        before_penalty = points + penalty["points"] if penalty and points else points
        if row is None:
            return SetTotal(before_penalty, old["judged"], bool(old["judged"]), _UNKNOWN, 0)
        earned = row.formula.earned
        automatic = round(sum(score.automatic or 0 for score in row.scores.values()), 4)
        was_overtaken = old.get("over") is not None and automatic > old["over"] and points < earned
        if not old["judged"]:
            self.given_to_absent[page] = points
        was_kept_from_absence = row.entry.answers and self.given_to_absent.get(page) == points
        is_same_work = old["judged"] == row.entry.fingerprint
        return SetTotal(
            before_penalty=before_penalty,
            work=old["judged"],
            had_work=bool(row.entry.has_work if is_same_work else old["judged"]),
            earned=_UNKNOWN if was_overtaken or was_kept_from_absence else earned,
            out_of=old.get("out_of") or row.max_points,
        )

    def _item(self, question: str, item: str) -> str:
        return "+" + self._new_id(f"{question}{item}") if item.startswith("+") else item

    def _new_id(self, counted: str) -> str:
        return self.new_ids.setdefault(counted, digest([self.chain, counted], 6))
