"""The public checks of a released notebook. They hold no solution and no hidden case."""

import base64
import zlib
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import set_language, text
from coursekit.grading import storage
from coursekit.grading.items import Item, run_public
from coursekit.grading.seen import seen_function, seen_value
from coursekit.questions.checking import Rules, check
from coursekit.questions.notebook import read_typed_numbers

FORMAT = 2
KNOWN_FORMATS = (1, 2)


@dataclass(frozen=True)
class Checks:
    items: dict[str, Item]
    public: dict[Any, Any]
    notebook: dict[str, Any]  # the student's variables

    def check(self, name: str, *_: Any) -> None:
        from IPython.display import display

        message = self.message(name)
        if self.items[name].kind == "function":
            seen = seen_function(name, self.notebook)
        else:
            seen = seen_value(self.notebook.get(name))
        shown = {"text/markdown": message, "text/plain": message}
        display(shown, metadata={"coursekit": {"question": name, "seen": seen}}, raw=True)

    def message(self, name: str) -> str:
        """It starts with ✅ or 📝 if the check passes: that is how the grader reads it back."""
        if not isinstance(name, str) or name not in self.items:
            known = ", ".join(f'"{known}"' for known in self.items)
            raise ValueError(text("checks.unknown_question", name=name, known=known))
        if name not in self.notebook:
            return text("checks.not_defined", name=name)
        verdict, message = check(self.notebook[name], self._rules(name))
        return text("checks.examples_pass") if verdict.status == "right" else message

    def _rules(self, name: str) -> Rules:
        item = self.items[name]
        call, view = self.public.get(item.call), self.public.get(item.view)
        rules = Rules(name, item.kind, call=call, view=view, forbidden=item.forbidden)
        if item.examples:
            return replace(rules, cases=item.examples.cases, key=item.examples.key)
        return replace(rules, options=item.options, form=item.form)


def unpack(packed: str) -> dict[str, Any]:
    return storage.loads(zlib.decompress(base64.b64decode(packed)))


def open_sheet(notebook: dict[str, Any], stamp: str, packed: str) -> Checks:
    """`stamp` is there for the grader, which reads in it whose numbers the notebook holds."""
    public = unpack(packed)
    set_language(public["lang"])
    if public["format"] not in KNOWN_FORMATS:
        raise ValueError(
            text("checks.other_format", file=stamp, found=public["format"], known=FORMAT)
        )
    items = {name: Item.read(item) for name, item in public["items"].items()}
    read_typed_numbers(items)
    return Checks(items, run_public(public["code"]), notebook)
