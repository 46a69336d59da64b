"""The student's process reports to the grader. `supervision` is the other end.

It announces each step before taking it, so that the grader can end a step that hangs or crashes,
and run the notebook again without it.
"""

import json
import signal
import sys
from typing import Any, BinaryIO


class Reporter:
    def __init__(self, job: dict[str, Any], channel: BinaryIO) -> None:
        self.job, self.channel = job, channel

    def begin(self, step: str) -> bool:
        """Start the clock for a step. False if an earlier run finished it, or was stopped in it."""
        if step in self.job["skipped"]:
            return False
        self.send(step=step)
        self.channel.flush()
        if sys.platform != "win32":
            # The signal ends the process. It counts CPU time, so a busy machine costs no points.
            signal.setitimer(signal.ITIMER_PROF, self.job["time_limit"])
        return True

    def send(self, **message: Any) -> None:
        """Queue a message. It leaves before the next step, which could hang or crash."""
        self.channel.write(json.dumps(message).encode() + b"\n")

    def finish(self) -> None:
        self.send(done=True)
        self.channel.flush()
