"""Run a lesson's code, and record each figure at every setting of its controls."""

import ast
import contextlib
import itertools
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from coursekit.common.language import LANGUAGES, speaking
from coursekit.common.sources import NOTEBOOKS
from coursekit.drawing import Chart, Explorer, Menu
from coursekit.drawing.style import typeset
from coursetools.site.cache import digest
from coursetools.site.figures.charts import chart_data, label_html
from coursetools.site.figures.pieces import Piece

PIECE_SIZE = 250_000  # characters, before compression


def figures(code: Mapping[str, list[str]]) -> dict[str, Any]:
    """From the code cells in each language: the files of data, and the figure of each cell."""
    shutil.copytree(NOTEBOOKS / "data", "data", dirs_exist_ok=True)
    shown = {lang: _explorers(code[lang], lang) for lang in LANGUAGES}
    files: dict[str, str] = {}

    def filed(piece: Piece) -> str:
        script = piece.script()
        name = f"figures/{digest(script.encode())}.js"  # so a browser never mixes two builds
        files[name] = script
        return name

    recorded = {}
    for position in shown[LANGUAGES[0]]:
        explorers = {lang: shown[lang][position] for lang in LANGUAGES}
        pieces = [[first, filed(piece)] for first, piece in _pieces(explorers)]
        recorded[position] = {"pieces": pieces} | {
            lang: _described(explorer, lang) for lang, explorer in explorers.items()
        }
    first = next((one for one in shown[LANGUAGES[0]].values() if one.controls), None)
    thumbnail = filed(_thumbnail(first)) if first else ""
    return {"files": files, "figures": recorded, "thumbnail": thumbnail}


def _explorers(code: list[str], lang: str) -> dict[int, Explorer]:
    """By position among the cells. A plain chart is an explorer with no control."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    Path(lang).mkdir()  # beside the data, as in a learner's folder
    with speaking(lang), contextlib.chdir(lang):
        shown = [_closing_value(source, namespace) for source in code]
        return {
            position: figure if isinstance(figure, Explorer) else _still(figure)
            for position, figure in enumerate(shown)
            if isinstance(figure, Chart | Explorer)
        }


def _closing_value(source: str, namespace: dict[str, Any]) -> Any:
    cell = ast.parse(source)
    last: Any = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, "<cell>", "exec"), namespace)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace) if last else None


def _still(chart: Chart) -> Explorer:
    return Explorer(lambda: chart)


def _pieces(explorers: Mapping[str, Explorer]) -> list[tuple[int, Piece]]:
    """Each piece, after the number of its first setting.

    The first control counts fastest, and all its positions stay in one piece.
    """
    settings = {lang: _settings(explorer) for lang, explorer in explorers.items()}
    controls = explorers[LANGUAGES[0]].controls.values()
    run = next((len(control.options) for control in controls), 1)
    pieces = [(0, Piece())]
    for number in range(len(settings[LANGUAGES[0]])):
        if pieces[-1][1].size > PIECE_SIZE and number % run == 0:
            pieces.append((number, Piece()))
        versions = []
        for lang, explorer in explorers.items():
            with speaking(lang):
                versions.append(chart_data(explorer.chart(**settings[lang][number])))
        pieces[-1][1].add(versions)
    return pieces


def _thumbnail(explorer: Explorer) -> Piece:
    piece = Piece()
    piece.add([chart_data(explorer.chart())["panels"][0]] * len(LANGUAGES))
    return piece


def _settings(explorer: Explorer) -> list[dict[str, Any]]:
    names = list(reversed(explorer.controls))
    values = [explorer.controls[name].options.values() for name in names]
    return [dict(zip(names, setting, strict=True)) for setting in itertools.product(*values)]


def _described(explorer: Explorer, lang: str) -> dict[str, Any]:
    """What the page shows before any piece has come."""
    chart = explorer.chart()
    with speaking(lang):
        controls = [
            {
                "name": name,
                "label": label_html(control.label),
                "menu": isinstance(control, Menu),
                "options": [typeset(option) for option in control.options],
                "start": list(control.options.values()).index(control.start),
            }
            for name, control in explorer.controls.items()
        ]
    title, panels = label_html(chart.title), len(chart.panels)
    return {"title": title, "alt": chart.alt, "panels": panels, "controls": controls}
