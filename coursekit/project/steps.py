"""Keep a notebook's steps in order, so that no result outlives the settings that it came from."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from typing import Any

from coursekit.common.language import text
from coursekit.project.answers import ASKED_OUTRIGHT
from coursekit.project.study import Study
from coursekit.tables import load_table

# The stages in their order, each with its step's number in the lesson.
STAGES = {"load": 1, "prepare": 1, "split": 2, "doubt": 2, "choose": 3, "test": 4}
EXAMPLE = ("penguins.csv", "sex")
RECORD = ".tested.jsonl"
DATA = Path("..", "data")  # from the folder of a notebook


class Stop(Exception):
    """Something for the learner to do. Jupyter shows the message, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Steps:
    """`with steps.doing("split"):` runs only if every earlier stage has just been done."""

    def __init__(self) -> None:
        self._forget_the_settings()
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell is not None:
            shell.events.register("pre_run_cell", self._before_a_cell)

    def _forget_the_settings(self) -> None:
        self._done, self._problem = -1, text("project.no_settings")

    def _before_a_cell(self, cell: Any) -> None:
        """If the settings cell has a syntax error, none of it runs: the old ones must not serve."""
        if ".start_again()" in cell.raw_cell:
            self._forget_the_settings()

    def locate(self, file: str) -> Path:
        """The path of a table. A bare name is looked for beside the notebook, then in `data`."""
        path = Path(file).expanduser()
        is_bare = path.parent == Path()
        return DATA / path if is_bare and not path.exists() and DATA.is_dir() else path

    def start_again(self) -> None:
        self._done, self._problem = 0, ""

    @contextmanager
    def doing(self, stage: str) -> Iterator[None]:
        position = list(STAGES).index(stage)
        if self._done < position:
            raise Stop(self.status())
        self._done, self._problem = position, ""
        try:
            with _plain_warnings(stage):
                yield
        except Stop as stop:
            self._problem = str(stop)
            raise
        except (ValueError, TypeError, OSError) as error:
            self._problem = text("project.stopped", step=STAGES[stage], cause=_told(error, stage))
            raise Stop(self._problem) from error
        self._done += 1

    def status(self) -> str:
        if self._done == len(STAGES):
            return text("project.all_done")
        return self._problem or text("project.next_step", step=list(STAGES.values())[self._done])

    def before_the_test(
        self, study: Study, file: str, rows_are: str | None, doubts: list[str], ready: str | None
    ) -> Path | None:
        """Stop unless the learner has said all that a test needs. Gives the file that counts it.

        `ready` is the file's name, not True: left over from another table, it opens nothing.
        """
        if (study.file, study.target) == EXAMPLE and not doubts:  # the lesson's own table may rerun
            return None
        missing = [text("project.say_rows")] if rows_are is None else []
        for key in ASKED_OUTRIGHT:
            if key in study.answers and study.answers[key] is None:
                missing.append(
                    text("project.say_answer", key=key, question=text(f"project.ask_{key}"))
                )
        if doubts:
            missing.append(text("project.settle_doubts"))
        if Path(str(ready)).name != study.file:
            missing.append(text("project.say_ready", name=study.file))
        if missing:
            raise Stop("\n- ".join([text("project.not_yet"), *missing]))
        return self.locate(file).with_name(RECORD)


@contextmanager
def _plain_warnings(stage: str) -> Iterator[None]:
    """Show each warning once, as a sentence, without the line of code that Python adds."""
    caught: list[warnings.WarningMessage] = []
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield
    finally:
        for message in dict.fromkeys(_told(warning.message, stage) for warning in caught):
            print(message, file=sys.stderr)


def _told(problem: Exception | str, stage: str) -> str:
    """A message. If it names an option of `load_table`, it also says where the lesson takes it."""
    message = str(problem)
    options = list(signature(load_table).parameters)[1:] if stage == "load" else []
    for option in options:
        if f"{option}=" in message:
            return f"{message} {text('project.in_reading', option=option)}"
    return message
