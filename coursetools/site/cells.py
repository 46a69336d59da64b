"""The cells of a built notebook: their tags, their blocks of prose and their outputs."""

from dataclasses import dataclass

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from coursekit.common.outline import course_folder
from coursekit.common.sources import headings
from coursetools.site.figures.view import FigureView
from coursetools.site.fragments import elements, with_id
from coursetools.site.prose import jupyter_id, prose
from coursetools.templating import render_macro

_CELL_MACROS = "site/templates/macros/cell.html"


@dataclass(frozen=True)
class ProseBlock:
    """A paragraph, a heading, a list or a displayed formula."""

    id: str
    html: Markup
    jupyter_id: str = ""  # a heading's second id

    @property
    def html_with_id(self) -> Markup:
        return with_id(self.html, self.id)


def built_cells(name: str, lang: str) -> list[NotebookNode]:
    # Unlike `nbformat.read`, this does not validate, which takes longer than writing the page.
    file = course_folder() / lang / f"{name}.ipynb"
    return nbformat.v4.reads(file.read_text(encoding="utf-8")).cells


def tags_of(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def blocks_of(cell: NotebookNode) -> list[ProseBlock]:
    """The blocks of a Markdown cell. The ids are the cell's, followed by -0, -1 and so on."""
    titles = iter(headings(cell.source))
    blocks = []
    for index, html in enumerate(elements(prose(cell.source))):
        second_id = ""
        if html.startswith("<h1"):
            next(titles, "")  # the page's title needs none
        elif html.startswith(("<h2", "<h3", "<h4")):
            second_id = jupyter_id(next(titles, ""))
        blocks.append(ProseBlock(f"{cell.id}-{index}", html, second_id))
    return blocks


def code_html(cell: NotebookNode) -> Markup:
    return render_macro(_CELL_MACROS, "code", cell.source)


def output_html(output: NotebookNode, figure: FigureView | None) -> Markup:
    """One output of a code cell. Its recorded figure, if any, replaces the notebook's picture."""
    data = output.get("data", {})
    if "image/png" in data:
        if figure and output.output_type == "execute_result":
            return render_macro("site/templates/macros/figure.html", "chart", figure)
        alt = data["text/plain"].replace("\n", ". ")
        return render_macro(_CELL_MACROS, "image_output", data["image/png"], alt)
    if "text/markdown" in data:
        return render_macro(_CELL_MACROS, "prose_output", prose(data["text/markdown"]))
    if "text/html" in data:  # such as a table of pandas, from the author's own code
        return render_macro(_CELL_MACROS, "prose_output", Markup(data["text/html"]))
    if " at 0x" in data.get("text/plain", ""):  # what `plt.legend()` returns, say
        return Markup()
    return render_macro(_CELL_MACROS, "text_output", output.get("text") or data["text/plain"])
