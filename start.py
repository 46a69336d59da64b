"""Install the course in .venv, then open it. Needs only Python.

python start.py                  open the course (add --lang fr for French)
python start.py test             run every test (other options go to pytest)
python start.py bundle FILE.zip  make the students' edition, which holds no graded sheet
python start.py COMMAND ...      run a coursekit command, such as release, grade or site
"""

# This file must parse on an old Python, to tell its user which one to get.
from __future__ import annotations

import hashlib
import io
import os
import platform
import runpy
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parent
COMMANDS = (
    *("new", "lab", "progress", "site", "bundle", "draft", "build"),
    *("try", "release", "grade", "mark"),
)
FRENCH = "--lang fr" in " ".join(sys.argv).replace("=", " ")
AIDE = """Installe le cours dans .venv, puis l’ouvre. Ne demande que Python.

python start.py --lang fr        ouvrir le cours en français
python start.py test             lancer tous les tests (les autres options vont à pytest)
python start.py bundle NOM.zip   créer l’édition des étudiants, qui ne contient aucun sujet noté
python start.py COMMANDE ...     lancer une commande coursekit, comme release, grade ou site
"""

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
# Where the lock has a wheel for every package: the oldest Python, and the oldest macOS or glibc.
PLATFORMS = {
    "Linux x86_64": (OLDEST_PYTHON, (2, 28)),
    "Linux aarch64": (OLDEST_PYTHON, (2, 28)),
    "macOS x86_64": (OLDEST_PYTHON, (10, 15)),
    "macOS arm64": (OLDEST_PYTHON, (12,)),
    "Windows amd64": (OLDEST_PYTHON, ()),
    "Windows arm64": ((3, 12), ()),
}


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & {*arguments} and arguments[0] not in (*COMMANDS, "test"):
        print(AIDE if FRENCH else __doc__)
        return 0
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(needs_python(OLDEST_PYTHON, sys.version_info[:2]))
    # By its path: the files that an earlier edition left must go before any is imported.
    edition = SimpleNamespace(**runpy.run_path(str(ROOT / "coursetools" / "edition.py")))
    edition.remove_leftovers(ROOT)
    has_course_file = any(word.startswith("--course") for word in arguments)
    if arguments[:1] == ["bundle"] and not has_course_file:  # this needs no library
        sys.path.insert(0, str(ROOT))
        from coursetools import cli

        return cli.main(arguments)
    if arguments[:1] == ["test"]:
        if not (ROOT / "tests").is_dir():
            sys.exit(say("This edition has no tests.", "Cette édition ne contient pas de tests."))
        python = install("test")
        os.chdir(ROOT)
        for threads in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # each core has a worker
            os.environ.setdefault(threads, "1")
        return run(python, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:])
    python = install("course")
    if not arguments or arguments[0] not in COMMANDS:
        arguments = ["lab", *arguments]
    if arguments[0] in ("lab", "progress") and "COURSEKIT_FOLDER" not in os.environ:
        os.environ["COURSEKIT_FOLDER"] = str(edition.learners_folder(ROOT, say))
    return run(python, "-m", "coursetools", *arguments)


def say(english: str, french: str) -> str:
    """Both languages, unless French was asked for: the user may not know of --lang yet."""
    return french if FRENCH else f"{english}\n{french}"


def install(lock_name: str) -> Path:
    """Install the course if that is needed, and return the path of its Python.

    Each stamp is written last, so an install that was cut short starts again from nothing.
    """
    folder = ROOT / ".venv"
    is_users_own = any(folder.glob("*")) and not any(folder.glob("*.stamp"))
    if is_users_own:
        folder = ROOT / ".venv-course"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock = ROOT / "requirements" / f"{lock_name}.txt"
    whole = folder / "whole.stamp"  # holds the course's path, once an install has finished
    stamp = folder / f"{lock_name}.stamp"  # holds the digest of what was installed
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    usable = python.exists() and holds(whole, str(ROOT))  # a moved environment points elsewhere
    if usable and holds(stamp, wanted):
        return python
    obstacle = None if usable else why_no_wheels(*this_platform(), sys.version_info[:2])
    if obstacle:
        sys.exit(obstacle)
    waiting = say(
        f"Installing the course in {folder.name}; this takes a few minutes, once.",
        f"Installation du cours dans {folder.name} ; quelques minutes, une seule fois.",
    )
    print(waiting, flush=True)
    try:
        if not usable and folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(exist_ok=True)
        whole.write_text("", encoding="utf-8")  # marks the folder as ours, and unfinished
        if not usable:
            venv.create(folder, symlinks=os.name != "nt", with_pip=True)
        install_packages(python, lock)
        spell_root_in_ascii(folder)
    except (subprocess.CalledProcessError, OSError) as error:
        advice = say(
            "The install stopped, for the reason above. Put it right, then run the same command "
            "again. The first install needs the internet, or a folder named wheels.",
            "L’installation s’est arrêtée, pour la raison ci-dessus. Corrigez-la, puis relancez la "
            "même commande. La première installation demande internet, ou un dossier wheels.",
        )
        sys.exit(f"{error}\n{advice}")
    stamp.write_text(wanted, encoding="utf-8")
    whole.write_text(str(ROOT), encoding="utf-8")
    return python


def install_packages(python: Path, lock: Path) -> None:
    pip = [str(python), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    libraries = [*pip, "--only-binary", ":all:", "--requirement", str(lock)]
    offline = [*libraries, "--no-index", "--find-links", str(ROOT / "wheels")]
    if not (ROOT / "wheels").is_dir() or subprocess.run(offline).returncode != 0:
        subprocess.run(libraries, check=True)
    subprocess.run([*pip, "--no-deps", "--no-build-isolation", "--editable", str(ROOT)], check=True)


def spell_root_in_ascii(folder: Path) -> None:
    """The .pth file that names the course's folder is written in UTF-8, and Python 3.11 reads it
    in the system's code page. As a relative path, it has no accent to misread."""
    packages = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    for link in folder.glob(f"{packages}/*risk_course.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def this_platform() -> tuple[str, tuple[int, ...]]:
    """What this Python is built for, and the version of macOS or of glibc."""
    name, version = f"{platform.system()} {platform.machine()}", ""
    if sys.platform == "win32":  # the machine may be Arm and its Python not
        name = "Windows " + sysconfig.get_platform().replace("win-", "")
    elif sys.platform == "darwin":
        name, version = f"macOS {platform.machine()}", platform.mac_ver()[0]
    elif platform.libc_ver()[0] == "glibc":
        version = platform.libc_ver()[1]
    else:
        name += " (libc ≠ glibc)"
    if sys.maxsize < 2**32:
        name += " (32 bits)"
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        name += f" ({sys.implementation.name}{getattr(sys, 'abiflags', '')})"
    return name, tuple(int(part) for part in version.split(".") if part.isdigit())


def why_no_wheels(name: str, version: tuple[int, ...], python: tuple[int, ...]) -> str | None:
    """The message for a system on which the libraries cannot be installed, or None."""
    if name not in PLATFORMS:
        known = ", ".join(PLATFORMS)
        return say(
            f"Nothing was installed: the course's libraries have no wheels for {name}. "
            f"Use the usual 64-bit Python, on one of: {known}.",
            f"Rien n’a été installé : les bibliothèques du cours n’ont pas de wheels pour {name}. "
            f"Utilisez le Python 64 bits habituel, sur l’un de ces systèmes : {known}.",
        )
    oldest_python, oldest_version = PLATFORMS[name]
    if version < oldest_version:
        system = "macOS" if name.startswith("macOS") else "glibc"
        needed, found = f"{system} {dotted(oldest_version)}", dotted(version)
        return say(
            f"Nothing was installed: the course's libraries need {needed} or newer, not {found}.",
            f"Rien n’a été installé : les bibliothèques du cours demandent au moins {needed}, "
            f"et non {found}.",
        )
    return None if oldest_python <= python <= NEWEST_PYTHON else needs_python(oldest_python, python)


def needs_python(oldest: tuple[int, ...], found: tuple[int, ...]) -> str:
    first, last, this = dotted(oldest), dotted(NEWEST_PYTHON), dotted(found)
    return say(
        f"Here, the course needs Python {first} to {last}; this is {this}. See python.org.",
        f"Ici, le cours demande Python {first} à {last} ; celui-ci est le {this}. Voir python.org.",
    )


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def holds(file: Path, content: str) -> bool:
    return file.exists() and file.read_text(encoding="utf-8") == content


def run(python: Path, *arguments: str) -> int:
    """Run the course's Python, so that Ctrl+C reaches it alone."""
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(python, [str(python), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # or we would kill it before it has tidied up
    return subprocess.call([str(python), *arguments])


if __name__ == "__main__":
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(main(sys.argv[1:]))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
