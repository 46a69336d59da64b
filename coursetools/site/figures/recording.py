"""Run a lesson's code, and record each figure at every setting of its controls."""

import ast
import itertools
from collections.abc import Mapping
from typing import Any

import matplotlib

from coursekit.common.language import speaking
from coursekit.drawing import Chart, Explorer, Menu
from coursekit.drawing.style import typeset
from coursetools.cache import beside_the_data, digest
from coursetools.site.figures.charts import chart_data, label_html
from coursetools.site.figures.pieces import Piece

PIECE_SIZE = 250_000  # characters, before compression


def figures(code: Mapping[str, list[str]]) -> dict[str, Any]:
    """Run the code cells, given in each language, and return what they draw.

    "files" holds the pieces by name, "figures" describes each figure by its cell's position, and
    "thumbnail" names the piece that holds the first explorer's first panel.
    """
    matplotlib.use("agg")  # a teacher's lesson may call `plt.show()`
    shown = {lang: _explorers(code[lang], lang) for lang in code}
    in_one_language, *_ = shown.values()
    files: dict[str, str] = {}

    def add_file(piece: Piece) -> str:
        script = piece.script()
        name = f"figures/{digest(script.encode())}.js"  # so a browser never mixes two builds
        files[name] = script
        return name

    recorded = {}
    for position in in_one_language:
        explorers = {lang: shown[lang][position] for lang in code}
        pieces = [[first, add_file(piece)] for first, piece in _pieces(explorers)]
        recorded[position] = {"pieces": pieces} | {
            lang: _described(explorer, lang) for lang, explorer in explorers.items()
        }
    first = next((one for one in in_one_language.values() if one.controls), None)
    thumbnail = add_file(_thumbnail(first)) if first else ""
    return {"files": files, "figures": recorded, "thumbnail": thumbnail}


def _explorers(code: list[str], lang: str) -> dict[int, Explorer]:
    """Each figure, by its cell's position. A plain chart becomes an explorer with no control."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with beside_the_data(lang):
        shown = [_run_cell(source, namespace) for source in code]
        return {
            position: figure if isinstance(figure, Explorer) else _without_controls(figure)
            for position, figure in enumerate(shown)
            if isinstance(figure, Chart | Explorer)
        }


def _run_cell(source: str, namespace: dict[str, Any]) -> Any:
    """Run a cell as Jupyter does. Returns the value of its closing expression, or None."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(cell, "<cell>", "exec"), namespace)
        return None
    cell.body.pop()
    exec(compile(cell, "<cell>", "exec"), namespace)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace)


def _without_controls(chart: Chart) -> Explorer:
    return Explorer(lambda: chart)


def _pieces(explorers: Mapping[str, Explorer]) -> list[tuple[int, Piece]]:
    """The charts of all settings, as pairs: the number of a piece's first setting, and the piece.

    The first control counts fastest, and all its positions stay in one piece.
    """
    settings = {lang: _settings(explorer) for lang, explorer in explorers.items()}
    first_language, *_ = explorers
    controls = list(explorers[first_language].controls.values())
    positions = len(controls[0].options) if controls else 1
    piece = Piece()
    pieces = [(0, piece)]
    for number in range(len(settings[first_language])):
        if piece.size > PIECE_SIZE and number % positions == 0:
            piece = Piece()
            pieces.append((number, piece))
        versions = []
        for lang, explorer in explorers.items():
            with speaking(lang):
                versions.append(chart_data(explorer.chart(**settings[lang][number])))
        piece.add(versions)
    return pieces


def _thumbnail(explorer: Explorer) -> Piece:
    piece = Piece()
    panel = chart_data(explorer.chart())["panels"][0]
    piece.add([panel])
    return piece


def _settings(explorer: Explorer) -> list[dict[str, Any]]:
    """Every combination of the controls' values. The first control changes fastest."""
    names = list(reversed(explorer.controls))
    values = [explorer.controls[name].options.values() for name in names]
    return [dict(zip(names, setting, strict=True)) for setting in itertools.product(*values)]


def _described(explorer: Explorer, lang: str) -> dict[str, Any]:
    """The fields of a `FigureView`, but for its pieces."""
    chart = explorer.chart()
    with speaking(lang):
        controls = [
            {
                "name": name,
                "label": label_html(control.label),
                "is_menu": isinstance(control, Menu),
                "options": [typeset(option) for option in control.options],
                "start": list(control.options.values()).index(control.start),
            }
            for name, control in explorer.controls.items()
        ]
    title, panels = label_html(chart.title), len(chart.panels)
    return {"title": title, "alt": chart.alt, "panels": panels, "controls": controls}
