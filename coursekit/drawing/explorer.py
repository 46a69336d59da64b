"""A chart under sliders."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from coursekit.common.language import language, number, speaking
from coursekit.common.widgets import view_of
from coursekit.drawing.chart import Chart
from coursekit.drawing.style import typeset

if TYPE_CHECKING:
    from coursekit.drawing.canvas import Canvas

KEPT_BACKGROUNDS = 16


@dataclass(frozen=True)
class Slider:
    """Steps through `values`, which need not be evenly spaced."""

    label: str
    values: Sequence[Any]
    start: Any
    format: str = ","

    @property
    def options(self) -> dict[str, Any]:
        return {
            value if isinstance(value, str) else number(value, self.format): value
            for value in self.values
        }


@dataclass(frozen=True)
class Menu:
    """`options` maps what the learner reads to what the drawing function receives."""

    label: str
    options: Mapping[str, Any]
    start: Any


class Explorer:
    """`draw` takes one keyword argument for each control, and returns a chart."""

    def __init__(self, draw: Callable[..., Chart], /, **controls: Slider | Menu) -> None:
        self.draw, self.controls = draw, controls
        self._lang = language()
        self._canvases: dict[str | None, Canvas] = {}

    def chart(self, **values: Any) -> Chart:
        """The chart for these values; the other controls are where they start."""
        starts = {name: control.start for name, control in self.controls.items()}
        with speaking(self._lang):
            return self.draw(**starts | values)

    def canvas(self, chart: Chart) -> "Canvas":
        from coursekit.drawing.canvas import Canvas, frame

        key = frame(chart)
        if key is None or key not in self._canvases:
            if len(self._canvases) >= KEPT_BACKGROUNDS:
                del self._canvases[next(iter(self._canvases))]
            with speaking(self._lang):
                self._canvases[key] = Canvas(chart)
        return self._canvases[key]

    def widget(self) -> Any:
        """The controls, a line for errors and the picture, as one box.

        The browser sends a slider's next position only once the kernel is done with the last,
        so dragging builds no queue.
        """
        import ipywidgets

        with speaking(self._lang):
            inputs = {name: _input(control) for name, control in self.controls.items()}
        picture = ipywidgets.Image(format="jpeg", layout={"align_self": "flex-start"})
        # The image widget has no alt text, so this line carries it in a label of no width.
        problem = ipywidgets.HTML(style={"description_width": "0px"})

        def redraw() -> None:
            chart = self.chart(**{name: widget.value for name, widget in inputs.items()})
            picture.value, problem.description = self.canvas(chart).jpeg(chart), chart.description

        def on_change(_: Any) -> None:
            try:
                redraw()
                problem.value = ""
            except Exception as error:  # JupyterLab would hide it in its log console
                problem.value = f"<pre>{html.escape(f'{type(error).__name__}: {error}')}</pre>"

        redraw()
        for widget in inputs.values():
            widget.observe(on_change, "value")
        return ipywidgets.VBox([*inputs.values(), problem, picture])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget and a picture in one output: readers with no kernel get the picture."""
        from coursekit.drawing.canvas import bundle

        chart = self.chart()
        data, metadata = bundle(chart, self.canvas(chart).png(chart))
        return view_of(self.widget()) | data, metadata


def _input(control: Slider | Menu) -> Any:
    import ipywidgets

    kind = ipywidgets.SelectionSlider if isinstance(control, Slider) else ipywidgets.Dropdown
    return kind(
        options=[(typeset(name), value) for name, value in control.options.items()],
        value=control.start,
        description=typeset(control.label),
        style={"description_width": "270px"},
        layout={"width": "680px", "max_width": "98%"},
    )
