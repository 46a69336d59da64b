"""Process 1 of a sandbox: load the libraries once, then fork for each notebook.

A notebook's bytes pass through one buffer, which is wiped, so a child inherits nothing of the
previous student's. Between two children it ends every other process of the sandbox, and empties
the only writable folder. If a child has left anything else, this process ends, and the grader
starts a new sandbox.
"""

import contextlib
import ctypes
import gc
import os
import re
import resource
import select
import shutil
import signal
import socket
import time
from pathlib import Path

from coursekit.grading.items import run_public
from coursetools.grading.run import frames, student, syscalls

PR_SET_DUMPABLE = 4
MAX_PROCESSES = 64
WATCH_SECONDS = 0.05
QUEUES = Path("/dev/mqueue")  # a container has it, and a file made there is a message queue
DEAF_SECONDS = 30  # a child that reads nothing for so long gets nothing more


class Pipes:
    """The pipes to the grader, taken off the standard streams, which libraries print to."""

    def __init__(self) -> None:
        self.incoming, self.outgoing = os.dup(0), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.buffer = memoryview(bytearray(frames.LARGEST))

    def receive(self) -> tuple[bytes, memoryview]:
        kind, length = frames.HEADER.unpack(self._read(frames.HEADER.size))
        return kind, self._read(length)

    def send(self, kind: bytes, length: int = 0) -> None:
        """Send the start of the buffer."""
        os.writev(self.outgoing, [frames.HEADER.pack(kind, length), self.buffer[:length]])

    def _read(self, length: int) -> memoryview:
        done = 0
        while done < length:
            count = os.readv(self.incoming, [self.buffer[done:length]])
            if not count:
                os._exit(0)  # the grader has gone, and the sandbox ends with process 1
            done += count
        return self.buffer[:length]


def main() -> None:
    if os.getpid() != 1:
        raise SystemExit(1)  # anywhere else, kill(-1) would end the user's own programs
    # Process 1 gets no signal that it does not handle; not dumpable, it cannot be traced either.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    grader, scratch = Pipes(), Path.cwd()
    public_code = b""
    grader.send(frames.READY)
    while (received := grader.receive())[0] == frames.DATA:
        public_code += received[1]
    with contextlib.suppress(Exception):  # run for its imports: its data files are not here yet
        run_public(public_code.decode())
    is_filtered = syscalls.deny_lasting_calls()
    at_first = _lasting_state(scratch)
    while _lasting_state(scratch) == at_first:
        _empty(scratch)
        grader.send(frames.READY)
        _, modules = grader.receive()
        student.preload(bytes(modules).decode().split())
        with _fork(grader) as child:
            _relay(grader, child)
        _end_other_processes()
        grader.buffer[:] = bytes(frames.LARGEST)
        if not is_filtered:  # we cannot tell what the child has left
            return


def _fork(grader: Pipes) -> socket.socket:
    ours, theirs = socket.socketpair()
    gc.freeze()  # or the child's collector copies every page that it visits
    if os.fork() == 0:
        gc.enable()  # `sandbox.SERVER` turned it off
        ours.close()
        os.close(grader.incoming)
        os.close(grader.outgoing)
        resource.setrlimit(resource.RLIMIT_NPROC, (MAX_PROCESSES, MAX_PROCESSES))
        student.serve(theirs.makefile("rb"), theirs.makefile("wb"))
    theirs.close()
    ours.settimeout(DEAF_SECONDS)
    return ours


def _relay(grader: Pipes, child: socket.socket) -> None:
    """Pass bytes both ways until the grader says STOP, and watch the limits meanwhile."""
    sources: list[int | socket.socket] = [grader.incoming, child]
    next_watch = time.monotonic() + WATCH_SECONDS
    while True:
        readable, _, _ = select.select(sources, [], [], WATCH_SECONDS)
        if grader.incoming in readable:
            kind, content = grader.receive()
            if kind == frames.STOP:
                return
            try:
                child.sendall(content)
            except OSError:
                _end_other_processes()
        if child in readable:
            length = 0
            with contextlib.suppress(OSError):
                length = child.recv_into(grader.buffer)
            grader.send(frames.DATA if length else frames.CLOSED, length)
            if not length:
                sources.remove(child)
        if time.monotonic() > next_watch:
            next_watch = time.monotonic() + WATCH_SECONDS
            if _over_the_limits():
                _end_other_processes()


def _over_the_limits() -> bool:
    """Linux limits memory for each process alone, and does not count root's processes."""
    memory = {entry.name: _own_memory(entry) for entry in Path("/proc").glob("[0-9]*")}
    inherited = memory.pop("1")
    taken = sum(max(size - inherited, 0) for size in memory.values())
    return len(memory) > MAX_PROCESSES or taken > student.MEMORY


def _own_memory(process: Path) -> int:
    """The bytes that it holds in memory, shared or not, without those of the files that it maps."""
    try:
        status = (process / "status").read_bytes()
    except OSError:  # it has just ended
        return 0
    return 1024 * sum(map(int, re.findall(rb"^Rss(?:Anon|Shmem):\s*(\d+) kB", status, re.M)))


def _lasting_state(scratch: Path) -> list[object]:
    """What a child can change, that the next child would find and that we cannot put back."""
    kinds = [kind for name, kind in vars(resource).items() if name.startswith("RLIMIT_")]
    limits = [resource.getrlimit(kind) for kind in kinds]
    scheduling = [os.nice(0), os.sched_getaffinity(0), os.sched_getscheduler(0)]
    return [limits, scheduling, scratch.stat().st_mode, os.listxattr(scratch), [*QUEUES.glob("*")]]


def _end_other_processes() -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


def _empty(folder: Path) -> None:
    """An error here ends the sandbox, and the grader starts a new one."""
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    os.utime(folder)  # its dates could carry a message
