"""Save each explorer as its picture and each quiz as its text.

Without its kernel, a widget would show as an error.
"""

from typing import Any

from coursekit.common.widgets import WIDGET_VIEW


def keep_pictures(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if {"image/png", "text/markdown"} & {*output.get("data", ())}:
                output["data"].pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`. The notebook that is open in the browser keeps its sliders."""
    if model.get("type") == "notebook":
        keep_pictures(model.get("content") or {})
