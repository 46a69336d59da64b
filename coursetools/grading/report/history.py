"""The grades that we have given each participant. Any other on the platform is somebody else's.

We cannot see an upload happen. A grade counts as given if the upload held it when a command
started. The values that pass through the upload while the teacher marks at the desk do not.
"""

import json
from pathlib import Path

from coursekit.common.files import write_whole
from coursetools.grading.platforms.interface import Worksheet
from coursetools.grading.spreadsheets import is_same_number, read_number

FORMAT = 1
HISTORY = ".uploads.json"


class UploadHistory:
    def __init__(self, folder: Path) -> None:
        self.path = folder / HISTORY
        try:
            stored = json.loads(self.path.read_bytes())
            self._latest: dict[str, float] = dict(stored["latest"])
            self._given: dict[str, list[float]] = dict(stored["given"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            self._latest, self._given = {}, {}  # then every grade on the platform is left alone

    def is_ours(self, number: str, cell: str) -> bool:
        """Whether the participant's grade on the platform is empty, or one that we gave."""
        return not cell or self._position(number, cell) is not None

    def note_written(self, grades: dict[str, float]) -> None:
        """The upload now holds these grades, by participant."""
        if grades != self._latest:
            self._latest = grades
            self._save()

    def note_command_started(self) -> None:
        for number, grade in self._latest.items():
            others = [given for given in self._given.get(number, []) if given != grade]
            self._given[number] = [*others, grade]
        self._save()

    def note_worksheet(self, worksheet: Worksheet) -> None:
        """Forget the grades given before those that the platform now shows."""
        for number, listed in worksheet.participants.items():
            position = self._position(number, listed.grade)
            if position is not None:
                del self._given[number][:position]
        self._save()

    def _position(self, number: str, cell: str) -> int | None:
        given = enumerate(self._given.get(number, []))
        return next((at for at, grade in given if is_same_number(read_number(cell), grade)), None)

    def _save(self) -> None:
        if self._latest or self._given:
            stored = {"format": FORMAT, "latest": self._latest, "given": self._given}
            write_whole(self.path, json.dumps(stored))
