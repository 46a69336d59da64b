"""The public checks of a released notebook. They hold no solution and no hidden case."""

import base64
import time
import zlib
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import set_language, text
from coursekit.grading import snapshots, storage
from coursekit.grading.items import Item, run_public
from coursekit.grading.migrations import upgraded_checks
from coursekit.questions.checking import Rules, check
from coursekit.questions.notebook import read_typed_numbers

FORMAT = 2
# For a sheet with a select_all. Release 2.0.0 must refuse it, or it would ask for one letter.
SELECT_ALL_FORMAT = 3


@dataclass(frozen=True)
class Checks:
    items: dict[str, Item]
    public: dict[Any, Any]
    notebook: dict[str, Any]  # the student's variables

    def check(self, name: str, *_: Any) -> None:
        """Show the verdict, and store with it the answer that the check saw."""
        from IPython.display import display

        message = self.message(name)
        record = {
            "format": snapshots.FORMAT,
            "question": name,
            "time": time.time(),  # execution counts start again with each kernel
            "snapshot": self._snapshot(name),
            "cells_run": " ".join(_cells_run()),
        }
        shown = {"text/markdown": message, "text/plain": message}
        display(shown, metadata={"coursekit": record}, raw=True)

    def message(self, name: str) -> str:
        """The verdict as Markdown. The grader knows a pass by the ✅ or 📝 that starts it."""
        if not isinstance(name, str) or name not in self.items:
            known = ", ".join(f'"{known}"' for known in self.items)
            raise ValueError(text("checks.unknown_question", name=name, known=known))
        if name not in self.notebook:
            return text("checks.not_defined", name=name)
        verdict, message = check(self.notebook[name], self._rules(name))
        return text("checks.examples_pass") if verdict.status == "right" else message

    def _snapshot(self, name: str) -> str:
        answer, kind = self.notebook.get(name), self.items[name].kind
        if kind == "written":  # the message itself holds it
            return ""
        if kind == "function":
            return snapshots.snapshot_of_function(answer, self.notebook)
        return snapshots.snapshot_of_value(answer)

    def _rules(self, name: str) -> Rules:
        item = self.items[name]
        call, view = self.public.get(item.call), self.public.get(item.view)
        rules = Rules(name, item.kind, call=call, view=view, forbidden=item.forbidden)
        if item.examples:
            return replace(rules, cases=item.examples.cases, key=item.examples.key)
        return replace(rules, options=item.options, form=item.form)


def execution_digest(count: int | None, source: str) -> str:
    """A short digest of one run of a cell. It changes if the cell is edited or run again."""
    return f"{zlib.crc32(ascii([count, source.split()]).encode()):08x}"


def _cells_run() -> list[str]:
    """The digest of the last run of each cell that this kernel has run so far."""
    from IPython.core.getipython import get_ipython

    history = getattr(get_ipython(), "history_manager", None)
    last_count = {
        source: count for count, source in enumerate(history.input_hist_raw if history else [])
    }
    return [execution_digest(count, source) for source, count in last_count.items()]


def unpack(packed: str) -> dict[str, Any]:
    return storage.loads(zlib.decompress(base64.b64decode(packed)))


def open_sheet(notebook: dict[str, Any], stamp: str, packed: str) -> Checks:
    """The checks of a sheet. `stamp` tells the grader whose numbers the notebook holds."""
    public = upgraded_checks(unpack(packed))
    set_language(public["lang"])
    if public["format"] not in (FORMAT, SELECT_ALL_FORMAT):
        raise ValueError(
            text("checks.other_format", file=stamp, found=public["format"], known=SELECT_ALL_FORMAT)
        )
    items = {name: Item.read(item) for name, item in public["items"].items()}
    read_typed_numbers(items)
    return Checks(items, run_public(public["code"]), notebook)
