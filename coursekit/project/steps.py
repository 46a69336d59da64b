"""Keep a notebook's steps in order, so that no result outlives the settings that it came from."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursekit.common.language import text
from coursekit.project.study import Study

# The stages in their order, each with its step's number in the lesson.
STAGES = {"load": 1, "prepare": 1, "split": 2, "doubt": 2, "choose": 3, "test": 4}
EXAMPLE = ("penguins.csv", "sex")
RECORD = ".tested.jsonl"


class Stop(Exception):
    """Something for the learner to do. Jupyter shows the message, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Steps:
    """`with steps.doing("split"):` runs only if every earlier stage has just been done."""

    def __init__(self) -> None:
        self._done, self._problem = -1, text("project.no_settings")

    def start_again(self) -> None:
        self._done, self._problem = 0, ""

    @contextmanager
    def doing(self, stage: str) -> Iterator[None]:
        position = list(STAGES).index(stage)
        if self._done < position:
            raise Stop(self.status())
        self._done, self._problem = position, ""
        try:
            yield
        except Stop as stop:
            self._problem = str(stop)
            raise
        except (ValueError, TypeError, OSError) as error:
            self._problem = text("project.stopped", step=STAGES[stage], cause=str(error))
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
        if (study.file, study.target) == EXAMPLE and not doubts:
            return None
        missing = [text("project.say_rows")] if rows_are is None else []
        if doubts:
            missing.append(text("project.settle_doubts"))
        if Path(str(ready)).name != study.file:
            missing.append(text("project.say_ready", name=study.file))
        if missing:
            raise Stop("\n- ".join([text("project.not_yet"), *missing]))
        return Path(file).expanduser().with_name(RECORD)
