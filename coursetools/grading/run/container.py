"""The sandbox as a Podman or Docker container. No folder of this machine is mounted in it."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
from importlib.metadata import version
from pathlib import Path

from coursekit.common.files import sha256, write_whole
from coursekit.common.language import text
from coursekit.common.outline import CONTENT
from coursetools.grading import NUMERICAL
from coursetools.grading.run import sandbox

ENGINES = ("podman", "docker")
LOCK = CONTENT / "requirements" / "course.txt"
ANSWER_SECONDS = 60
ERROR_LINES = 20  # a builder's last line seldom holds the cause
_BUILDING = threading.Lock()


def command(engine: str) -> list[str]:
    """The command that starts the sandbox's server, once the image is there."""
    program = shutil.which(engine)
    if not program:
        raise OSError(text("sandbox.not_installed"))
    with _BUILDING:
        name = _image(engine, program)
    # Linux counts processes by user: each container has its own, so that none starves another.
    user = 20_000 + secrets.randbelow(40_000)
    return [
        *(program, "run", "--rm", "--interactive", "--pull=never", "--log-driver=none"),
        *("--network=none", "--ipc=none", "--read-only", f"--user={user}:{user}"),
        *(["--read-only-tmpfs=false"] if engine == "podman" else []),
        *("--init=false", "--cap-drop=ALL", "--security-opt=no-new-privileges"),
        # Above the notebook's own limits, which the server holds, to leave it room.
        *("--memory=3g", "--pids-limit=128", "--ulimit=nproc=256:256", "--ulimit=nofile=1024:1024"),
        f"--tmpfs={sandbox.SCRATCH}:size={sandbox.SCRATCH_SIZE},mode=1777",
        *("--entrypoint=env", name, "--ignore-environment", f"--chdir={sandbox.SCRATCH}"),
        *(f"{variable}={value}" for variable, value in sandbox.ENVIRONMENT.items()),
        *("PYTHONPATH=/opt/code", "/opt/python/bin/python", "-c", sandbox.SERVER),
    ]


def base_image() -> str:
    official = f"python:{sys.version_info.major}.{sys.version_info.minor}-slim"
    return os.environ.get("COURSEKIT_BASE_IMAGE") or official


def build_context() -> dict[str, bytes]:
    """Every file that goes into the image."""
    pins = LOCK.read_text(encoding="utf-8")
    for library in NUMERICAL:  # the keys were computed with the versions installed here
        pins = re.sub(rf"(?m)^{library}==\S+", f"{library}=={version(library)}", pins)
    files = {
        "Containerfile": Path(__file__).with_name("Containerfile").read_bytes(),
        "requirements.txt": pins.encode(),
    }
    for package in (sandbox.PACKAGE, sandbox.TOOLS):
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".toml") and not path.is_relative_to(package / "content"):
                files[f"code/{path.relative_to(package.parent).as_posix()}"] = path.read_bytes()
    return files


def _image(engine: str, program: str) -> str:
    """The name of the image, once it is built. The name is a digest of what it is built from."""
    files, base = build_context(), base_image()
    name = "coursekit-grader:" + sha256(repr((base, files)))[:16]
    if _answer(program, "images", "--quiet", name, seconds=ANSWER_SECONDS):
        return name
    print(text("sandbox.building", engine=engine), file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for file, content in files.items():
            write_whole(Path(folder, file), content)
        _answer(
            *(program, "build", "--quiet", "--network=host", f"--build-arg=BASE={base}"),
            *(["--load"] if engine == "docker" and _has_buildx(program) else []),
            *("--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"),
            *(f"--tag={name}", f"--file={Path(folder, 'Containerfile')}", folder),
        )
    return name


def _has_buildx(program: str) -> bool:
    """Buildx may keep an image to itself without --load, which Docker's older builder refuses."""
    try:
        _answer(program, "buildx", "version", seconds=ANSWER_SECONDS)
    except OSError:
        return False
    return True


def last_lines(error: str) -> str:
    """The end of a program's error, indented to stand under the name of its sandbox."""
    return "\n    ".join(error.strip().splitlines()[-ERROR_LINES:])


def _answer(*arguments: str, seconds: float | None = None) -> str:
    try:
        done = subprocess.run(
            arguments,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired as error:
        raise OSError(text("sandbox.no_answer")) from error
    if done.returncode:
        raise OSError(last_lines(done.stderr))
    return done.stdout.strip()
