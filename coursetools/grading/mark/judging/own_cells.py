"""Tell what the student wrote from what was handed out."""

from dataclasses import dataclass

from coursekit.common.language import entries
from coursetools.grading.mark.judging.notebooks import SavedCell, SavedNotebook
from coursetools.grading.release.handout import OWNER
from coursetools.grading.release.paper import Paper


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student added or changed."""

    cell: SavedCell
    place: str | None  # the question that it stands in
    typed: str  # its text, without the lines that were handed out
    handed_out: str  # its text before the student changed it


def own_cells(notebook: SavedNotebook, paper: Paper) -> list[OwnCell]:
    """The cells that are not as they were handed out, in the order of the page."""
    handed_out = [*paper.former, *paper.shown]
    place_by_source = {tidy(cell.source): name for cell, name in handed_out}
    place_by_id = {cell.id: name for cell, name in handed_out}
    originals: dict[str, str] = {}
    for cell, _ in handed_out:  # an updated sheet has several wordings of a cell
        originals[cell.id] = originals.get(cell.id, "") + tidy(cell.source) + "\n"
    own, place = [], None
    for saved in notebook.cells:
        source = tidy(saved.source)
        place = place_by_source.get(source) or place_by_id.get(saved.id) or place
        if not source or source in place_by_source:
            continue
        original = originals.get(saved.id, "")
        typed = _typed(saved, original)
        if typed.strip() or original:
            own.append(OwnCell(saved, place, typed, original))
    return own


def _typed(saved: SavedCell, original: str) -> str:
    """The cell's text, without the lines that were handed out."""
    source, given = tidy(saved.source), set(original.splitlines()) - {'"""'}
    lines = [line for line in saved.source.splitlines() if line.rstrip() not in given]
    # The two cells that `handout` adds to a sheet have no original to compare with.
    if "open_sheet(" in source:
        ours = ["open_sheet", *entries("sheets")["run_first"].values()]
        lines = [line for line in lines if not any(words in line for words in ours)]
    elif saved.id == OWNER or source.startswith(_owner_headings()):
        _heading, _, rest = source.partition("\n")
        _student_name, _, added = rest.partition("\n")
        return added
    return "\n".join(lines).strip("\n")


def tidy(source: str) -> str:
    """The text without what an editor may change by merely saving: line ends and blank lines."""
    return "\n".join(line.rstrip() for line in source.strip().splitlines() if line.strip())


def _owner_headings() -> tuple[str, ...]:
    """How the cell that names the student starts. Some editors give the cells new ids."""
    return tuple(tidy(heading) for heading in entries("sheets")["owner"].values())
