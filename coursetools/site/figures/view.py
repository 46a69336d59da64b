"""What a page shows of a figure before any chart is drawn: its title and its controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from coursekit.common.language import language


@dataclass(frozen=True)
class ControlView:
    name: str
    label: Markup
    is_menu: bool  # or else a slider
    options: list[str]
    start: int  # an index into `options`


@dataclass(frozen=True)
class FigureView:
    title: Markup
    alt: str
    panels: int
    controls: list[ControlView]
    pieces: list[tuple[int, str]]  # for each piece: the number of its first setting, and its file

    @classmethod
    def of(cls, recorded: Mapping[str, Any]) -> "FigureView":
        """A figure that `recording` returned, in the current language."""
        shown = recorded[language()]
        controls = [
            ControlView(**control | {"label": Markup(control["label"])})
            for control in shown["controls"]
        ]
        title = Markup(shown["title"])
        return cls(title, shown["alt"], shown["panels"], controls, recorded["pieces"])
