"""Show a widget as part of a larger output, in ipywidgets 7 and 8 alike."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def view_of(widget: Any) -> dict[str, Any]:
    """The entry of an output that draws the widget. Only ipywidgets 8 has a method for it."""
    return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
