"""A release as `teacher/release.json` keeps it: all that grading needs, drawn once, as data.

Nothing is drawn again for grading, so a later sheet, `coursekit` or NumPy changes no case.
"""

import hashlib
import hmac
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from coursekit.common.files import write_whole
from coursekit.common.language import text
from coursekit.common.sources import Cell
from coursekit.grading import storage
from coursetools.grading.migrations.releases import upgraded_release
from coursetools.grading.people import labelled
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.questions import Copy, ReleasedQuestion, Variant
from coursetools.portable.sheets import carrying_lines, is_carried

FORMAT = 2
ALL_OR_NOTHING, PARTIAL_CREDIT = 1, 2  # the values of the file's "rules"
RECORD = Path("teacher", "release.json")
SOURCE = Path("teacher", "source")
DATA = Path("teacher", "data")
COMMON = ""  # the student of a release without a roster


@dataclass(frozen=True)
class Release:
    name: str
    lang: str
    secret: str
    cells: list[Cell]  # of all the tasks, without the key
    questions: dict[str, ReleasedQuestion]
    common: dict[str, Variant]  # the questions that are the same for everyone
    copies: dict[str, Copy]
    libraries: str  # the versions that computed the keys
    all_or_nothing: bool = False  # no partial credit, follow-through or bonus question
    revision: int = 0  # how many updates it has taken
    data_files: list[str] = field(default_factory=list)  # those that students get
    data_folder: Path | None = None  # where they are today; not recorded

    @property
    def max_points(self) -> float:
        return sum(
            question.points
            for question in self.questions.values()
            if not (question.bonus or question.dropped)
        )

    def paper(self, student: str | None) -> Paper:
        """What this student was asked. With no student, the numbers are left out."""
        if student not in self._papers:
            copy = Copy("", {}) if student is None else self.copies[student]
            variants = self.common | copy.variants
            self._papers[student] = Paper(
                lang=self.lang,
                max_points=self.max_points,
                questions=self.questions,
                every_cell=self.cells,
                variants={name: variants[name] for name in self.questions if name in variants},
                former=copy.former,
                former_examples=copy.former_examples,
                is_known=student is not None,
            )
        return self._papers[student]

    @cached_property
    def _papers(self) -> dict[str | None, Paper]:
        return {}

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The data files that students get."""
        folder = self.data_folder or Path()
        return {name: (folder / name).read_bytes() for name in self.data_files}

    @cached_property
    def carries_its_data(self) -> bool:
        return is_carried(self.data)

    @cached_property
    def carrying_lines(self) -> str:
        """The same in every student's notebook, and slow enough to make only once."""
        sheet_text = "\n".join(cell.source for cell in self.cells)
        return carrying_lines(self.data, self.lang, sheet_text, fits=self.carries_its_data)

    def label(self, student: str) -> str:
        """The student's name and identifier, as in "Name (12)"."""
        return labelled(self.copies[student].name, student)

    def digest(self, *purpose: str) -> str:
        """A digest that cannot be guessed without the secret, and is the same on every call."""
        return hmac.new(self.secret.encode(), repr(purpose).encode(), hashlib.sha256).hexdigest()

    def stamp(self, student: str) -> str:
        """The text that marks a notebook as this student's copy of this release."""
        return "copy-" + self.digest("stamp", student)[:12]

    @cached_property
    def student_by_stamp(self) -> dict[str | None, str]:
        return {self.stamp(student): student for student in self.copies}

    def save(self, folder: Path) -> None:
        data = asdict(replace(self, data_folder=None))
        # The file has its own names for three fields: "rules", "places" and "deals".
        data["rules"] = ALL_OR_NOTHING if data.pop("all_or_nothing") else PARTIAL_CREDIT
        data["places"] = data.pop("questions")
        for copy in data["copies"].values():
            copy["deals"] = copy.pop("variants")
        write_whole(folder / RECORD, storage.dumps({"format": FORMAT} | data))


def kept_source(folder: Path, name: str) -> Path:
    """The copy of the sheet's source in a release: a notebook, or else a jupytext file."""
    notebook = folder / SOURCE / f"{name}.ipynb"
    return notebook if notebook.exists() else notebook.with_suffix(".py")


def load_release(folder: Path) -> Release:
    path = folder / RECORD
    if not path.is_file():
        raise ValueError(text("sheets.no_release", folder=folder, record=RECORD))
    try:
        data = upgraded_release(storage.loads(path.read_bytes()))
        version = data.pop("format")
        if version == FORMAT:
            return _read(data, folder)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(text("sheets.damaged_release", file=path)) from error
    raise ValueError(text("checks.other_format", file=path, found=version, known=FORMAT))


def _read(data: dict[str, Any], folder: Path) -> Release:
    data["all_or_nothing"] = data.pop("rules", PARTIAL_CREDIT) == ALL_OR_NOTHING
    questions = data.pop("places")
    data["questions"] = {name: ReleasedQuestion.read(found) for name, found in questions.items()}
    data["cells"] = [Cell(**cell) for cell in data["cells"]]
    data["common"] = {name: Variant.read(found) for name, found in data["common"].items()}
    data["copies"] = {student: Copy.read(copy) for student, copy in data["copies"].items()}
    data["data_folder"] = (folder / DATA).absolute() if data.get("data_files") else None
    return Release(**data)
