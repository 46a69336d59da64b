"""The dialog that edits a rubric and its comments. Marks hold ticks, not sums, so they follow.

Only the fields that the marker changed are saved: another desk may have changed the others.
"""

import json
import secrets
from dataclasses import dataclass
from typing import Any

from coursekit.common.language import number, text
from coursetools.grading.desk.forms import FieldError, Form, number_in
from coursetools.grading.digests import digest
from coursetools.grading.mark.decisions.actions import Changes, Key, State
from coursetools.grading.mark.decisions.scores import Score, comments_on

NEW = ""  # in place of an item's id, in the fields of the one to add


@dataclass(frozen=True)
class RubricForm:
    score: Score
    state: State

    def fields(self) -> dict[str, str]:
        """What the dialog shows, by field: "points:ID", "text:ID" and "comment:ID"."""
        fields = {}
        for key, item in self.score.rubric.items():
            fields[f"points:{key}"] = number(item.points, "g")
            fields[f"text:{key}"] = " ".join(item.text.split())
        fields |= {f"points:{NEW}": "", f"text:{NEW}": ""}
        comments = comments_on(self.score.question.name, self.state)
        return fields | {f"comment:{key}": words for key, words in comments.items()}

    def changes(self, form: Form) -> Changes:
        edited, question = edited_fields(form), self.score.question
        self._require_unchanged_elsewhere(edited, json.loads(form["shown"]))
        changes: Changes = {}
        for key in self.score.rubric:
            if edit := self._edit(edited, key):
                saved = self.state.get("item", question.task, key) or {}
                changes["item", question.task, key] = saved | edit
        if edited.keys() & {f"points:{NEW}", f"text:{NEW}"}:
            changes |= self._new_item(edited)
        for key in comments_on(question.name, self.state):
            if f"comment:{key}" in edited:
                changes["comment", question.name, key] = edited[f"comment:{key}"] or None
        return changes

    def _require_unchanged_elsewhere(self, edited: Form, shown: Form) -> None:
        current = self.fields()
        for field, typed in edited.items():
            now = current.get(field, "")
            if now not in (shown[field], typed):
                raise FieldError(field, text("desk.changed_elsewhere", old=shown[field], new=now))

    def _edit(self, edited: Form, key: str) -> dict[str, Any]:
        """Only the parts that differ, so that an update of the release still reaches the rest."""
        if edited.get(f"text:{key}") == "":
            return {"is_deleted": True}
        edit: dict[str, Any] = {}
        if f"points:{key}" in edited:
            edit["points"] = self._points(edited, key)
        if f"text:{key}" in edited:
            edit["text"] = edited[f"text:{key}"]
        return edit

    def _new_item(self, edited: Form) -> Changes:
        words = edited.get(f"text:{NEW}")
        if not words:
            raise FieldError(f"text:{NEW}", text("desk.item_needs_text"))
        key = new_key(self.state, ("item", self.score.question.task), words, start="+")
        return {key: {"points": self._points(edited, NEW), "text": words}}

    def _points(self, edited: Form, key: str) -> float:
        most = self.score.question.points
        return number_in(edited, f"points:{key}", -most, most)


def edited_fields(form: Form) -> dict[str, str]:
    """Those that differ from what the dialog showed, which its field "shown" holds."""
    shown = json.loads(form["shown"])
    typed = {field: form[field].strip() for field in shown if field in form}
    return {field: value for field, value in typed.items() if value != shown[field]}


def new_key(state: State, kind: Key, words: str, start: str = "") -> Key:
    """Two markers who add the same words get the same key, unless it has served for others."""
    key = (*kind, start + digest(words, 8))
    return (*kind, start + secrets.token_hex(4)) if state.ids_on([key]) else key
