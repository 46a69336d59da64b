"""The bubblewrap command: no network, and no file but Python, its libraries and our code."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import coursekit
import coursetools
from coursekit.common.language import text
from coursekit.common.outline import CONTENT

SCRATCH = "/scratch"
SCRATCH_SIZE = 256 * 2**20
PACKAGE = Path(coursekit.__file__).parent
TOOLS = Path(coursetools.__file__).parent
NOBODY = 65534
# The garbage collector would only slow down the imports.
SERVER = "import gc; gc.disable(); from coursetools.grading.run.server import main; main()"
# The same results on every run, and one thread for each notebook.
STEADY = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}
ENVIRONMENT = {
    **STEADY,
    **dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), SCRATCH),
    "PATH": "/usr/bin:/bin",
}
_SYSTEM = ["/etc/ld.so.cache", "/etc/alternatives", "/nix/store"]
_PARTS_OF_A_PREFIX = ["bin", "lib", "lib64", "pyvenv.cfg"]


def bubblewrap(private: list[Path]) -> list[str]:
    """The start of a command that runs in the sandbox, where `private` paths cannot be seen."""
    program = _program()
    usage = subprocess.run([program, "--help"], capture_output=True, check=False).stdout
    return [
        program,
        *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
        *(["--disable-userns"] if b"--disable-userns" in usage else []),
        *("--as-pid-1", "--die-with-parent", "--new-session"),
        *mounts(private),
        *("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"),
        *(["--size", str(SCRATCH_SIZE)] if b"--size" in usage else []),
        *("--tmpfs", SCRATCH, "--chdir", SCRATCH, "--remount-ro", "/"),
    ]


def without_root(private: list[Path]) -> list[str]:
    """What root puts before `bubblewrap`, since Linux does not limit root's processes.

    It makes the same folders reachable, even under root's home, then becomes the user nobody.
    """
    become_nobody = (
        f"import os, sys; os.setgroups([]); os.setgid({NOBODY}); os.setuid({NOBODY}); "
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    return [
        *(_program(), "--die-with-parent", "--cap-add", "ALL", "--dir", "/tmp", *mounts(private)),
        *("--bind", "/proc", "/proc", "--dev", "/dev", "--chdir", "/"),
        *(sys.executable, "-S", "-c", become_nobody),
    ]


def _program() -> str:
    beside_python = str(Path(sys.executable).parent)  # a conda environment may hold its own
    program = shutil.which("bwrap") or shutil.which("bwrap", path=beside_python)
    if not program:
        raise OSError(text("sandbox.not_installed"))
    return program


def libraries() -> list[Path]:
    """The folders of the import path that hold Python or installed packages, not a project."""
    folders = [Path(entry).absolute() for entry in sys.path if entry]
    return [
        folder
        for folder in folders
        if folder.is_relative_to(Path(os.__file__).parent) or any(folder.glob("*.dist-info"))
    ]


def mounts(private: Iterable[Path]) -> list[str]:
    prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
    needed = {Path(prefix, part) for prefix in prefixes for part in _PARTS_OF_A_PREFIX}
    needed |= {*map(Path, _SYSTEM), *libraries(), PACKAGE, TOOLS, *_links(Path(sys.executable))}
    needed |= {path.resolve() for path in needed}
    shown = {path for path in needed if path.exists() and path.resolve() != CONTENT.resolve()}
    contents = [CONTENT, *(folder / "coursekit" / "content" for folder in libraries())]
    secrets = {path.resolve() for path in (*private, *contents) if path.exists()}
    hidden = {
        path / secret.relative_to(path.resolve())
        for path in shown
        for secret in secrets
        if path.resolve() in secret.parents
    }
    # From the root down, a path needs a mount only if it differs from the folder that holds it.
    mounted: dict[Path, bool] = {}
    arguments = []
    for path in sorted(shown | hidden, key=lambda path: len(path.parts)):
        visible = next((mounted[parent] for parent in path.parents if parent in mounted), False)
        if visible == (path in shown):
            continue
        mounted[path] = path in shown
        if path in shown:
            if not visible:  # bubblewrap may make these folders for their owner alone
                arguments += ["--dir", str(path.parent)]
            arguments += ["--ro-bind", str(path), str(path)]
        elif path.is_dir():
            arguments += ["--tmpfs", str(path)]
        else:
            arguments += ["--ro-bind", os.devnull, str(path)]
    for path in mounted:
        if path not in shown and path.is_dir():
            arguments += ["--remount-ro", str(path)]
    return arguments


def _links(path: Path) -> list[Path]:
    """The path, and each link on the way to the file itself."""
    if not path.is_symlink():
        return [path]
    return [path, *_links(Path(os.path.normpath(path.parent / path.readlink())))]
