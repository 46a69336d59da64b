"""Two ways to get a fresh process for a notebook: forked in a sandbox, or started without one."""

import contextlib
import getpass
import io
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from coursekit.common.language import text
from coursetools.grading.run import container, frames, sandbox
from coursetools.grading.run.channel import Channel, Conversation

APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
SUBORDINATE_IDS = Path("/etc/subuid")
# Out of reach of Ctrl+C, which is the grader's to handle.
_APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


@dataclass(frozen=True)
class Process:
    requests: IO[bytes]
    replies: IO[bytes]
    stop: Callable[[], None]  # from any thread; `replies` then comes to its end


class Launcher:
    """Starts one process at a time. Without a sandbox, it is the same on every system."""

    def __init__(self) -> None:
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.log_position = 0
        self.running: Process | None = None
        self.cancelled = False

    @contextmanager
    def process(self, modules: list[str]) -> Iterator[Process]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            child = subprocess.Popen(
                _python("from coursetools.grading.run.student import main; main()"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.log,
                cwd=folder,
                env=os.environ | sandbox.STEADY,
                **_APART,
            )
            assert child.stdin and child.stdout
            with contextlib.suppress(BrokenPipeError), child:
                yield from self._lend(Process(child.stdin, child.stdout, lambda: _kill(child)))

    def cancel(self) -> None:
        self.cancelled = True
        if running := self.running:
            running.stop()

    def close(self) -> None:
        self.log.close()

    def failure(self) -> OSError:
        return OSError(text("sandbox.cannot_start", reason=self._last_words()))

    def _last_words(self) -> str:
        """The end of what was written to the log since we last read it."""
        self.log.seek(self.log_position)
        words = self.log.read().decode("utf-8", "replace")
        self.log_position = self.log.tell()
        return container.last_lines(words)

    def _lend(self, process: Process) -> Iterator[Process]:
        self.running = process
        try:
            if self.cancelled:
                raise KeyboardInterrupt
            yield process
        finally:
            self.running = None
            process.stop()
        if self.cancelled:  # the notebook was cut short: its result must not be kept
            raise KeyboardInterrupt


class SandboxLauncher(Launcher):
    """Keeps one sandbox, of the first kind that starts, and has it fork for each notebook."""

    def __init__(self, public_code: str, private: list[Path]) -> None:
        super().__init__()
        self.public_code = public_code
        # The sandbox may start while another thread works in the folder of the sheet's data.
        self.private = [path.absolute() for path in private]
        self.channel: Channel | None = None
        self.last_talk: Conversation | None = None

    @contextmanager
    def process(self, modules: list[str]) -> Iterator[Process]:
        # The sandbox has been clearing up while the last run was judged.
        if self.last_talk and not self.last_talk.finish():
            self._end()
        channel = self.channel = self.channel or self._start()
        channel.send(frames.START, " ".join(modules).encode())
        talk = self.last_talk = Conversation(channel)
        try:
            yield from self._lend(
                Process(io.BufferedWriter(talk), io.BufferedReader(talk), talk.stop)
            )
        finally:
            if self.cancelled:
                self._end()

    def close(self) -> None:
        self._end()
        super().close()

    def _start(self) -> Channel:
        reasons = {}
        for kind, open_channel in self._ways():
            if self.cancelled:
                raise KeyboardInterrupt
            try:
                return self._prepared(open_channel())
            except OSError as error:
                reasons[kind] = error
        tried = "".join(f"\n  {kind}: {reason}" for kind, reason in reasons.items())
        steps = text(f"sandbox.steps_{_system()}")
        if "podman" in reasons and _lacks_subordinate_ids():
            steps += "\n" + text("sandbox.subordinate_ids", user=getpass.getuser())
        raise OSError(text("sandbox.none", tried=tried, steps=steps))

    def _ways(self) -> Iterator[tuple[str, Callable[[], Channel]]]:
        for kind in sandbox_kinds():
            if kind != "bubblewrap":
                yield kind, partial(self._in_container, kind)
                continue
            if sys.platform == "linux" and os.geteuid() == 0:
                yield kind, partial(self._in_bubblewrap, as_nobody=True)
            yield kind, partial(self._in_bubblewrap, as_nobody=False)

    def _in_bubblewrap(self, as_nobody: bool) -> Channel:
        command = sandbox.without_root(self.private) if as_nobody else []
        command += sandbox.bubblewrap(self.private) + _python(sandbox.SERVER)
        inherited = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        return Channel(command, self.log, env=sandbox.ENVIRONMENT | inherited, **_APART)

    def _in_container(self, engine: str) -> Channel:
        return Channel(container.command(engine), self.log, **_APART)

    def _prepared(self, channel: Channel) -> Channel:
        """Have the sandbox load what the sheet imports, once for all the notebooks."""
        if channel.wait_until_ready():
            talk = Conversation(channel)
            with io.BufferedWriter(talk) as code:
                code.write(self.public_code.encode())
            if talk.finish():
                return channel
        channel.close()
        raise OSError(self._last_words())

    def _end(self) -> None:
        if self.channel:
            self.channel.close()
            self.channel = self.last_talk = None


def launchers(count: int, public_code: str, private: list[Path], sandboxed: bool) -> list[Launcher]:
    """One for each worker. No notebook can see the `private` paths from a sandbox."""
    return [
        SandboxLauncher(public_code, private) if sandboxed else Launcher() for _ in range(count)
    ]


def sandbox_kinds() -> tuple[str, ...]:
    """Those to try, in order."""
    kinds = ("bubblewrap", *container.ENGINES) if sys.platform == "linux" else container.ENGINES
    wanted = os.environ.get("COURSEKIT_SANDBOX")
    if wanted and wanted not in kinds:
        raise OSError(text("sandbox.unknown_kind", value=wanted, kinds=", ".join(kinds)))
    return (wanted,) if wanted else kinds


def _system() -> str:
    if APPARMOR.exists() and APPARMOR.read_bytes().strip() == b"1":
        return "ubuntu"
    return {"darwin": "mac", "win32": "windows"}.get(sys.platform, "linux")


def _lacks_subordinate_ids() -> bool:
    """Whether this user has no range of ids, without which Podman cannot run as another user."""
    if sys.platform != "linux" or os.geteuid() == 0:
        return False
    try:
        ranges = SUBORDINATE_IDS.read_text(encoding="utf-8").splitlines()
    except OSError:
        return True
    owners = {line.partition(":")[0] for line in ranges}
    return owners.isdisjoint({getpass.getuser(), str(os.geteuid())})


def _python(code: str) -> list[Any]:
    """A Python that imports what this one does, wherever it starts."""
    path = [*filter(os.path.isabs, sys.path), str(sandbox.PACKAGE.parent)]
    return [sys.executable, "-c", f"import sys; sys.path[:] = {path!r}; {code}"]


def _kill(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        child.kill()
    elif child.returncode is None:
        with contextlib.suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
