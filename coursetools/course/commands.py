"""The `new`, `lab`, `progress` and `build` commands."""

import argparse
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from coursekit.common.language import LANGUAGES, language, text

DEFAULT_FOLDER = Path(os.environ.get("COURSEKIT_FOLDER", "my-course"))
JUPYTER_FLAGS = ("--no-browser", "--allow-root", "--debug", "-y")  # they take no value


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    new = command("new", _new, text("course.about_new"))
    new.add_argument("folder", type=Path, metavar="DIR")
    lab = command("lab", _lab, text("course.about_lab"))
    lab.add_argument("folder", type=Path, nargs="?", default=DEFAULT_FOLDER, metavar="DIR")
    progress = command("progress", _progress, text("course.about_progress"))
    progress.add_argument("folder", type=Path, nargs="?", metavar="DIR")
    build = command("build", _build, text("course.about_build"))
    build.add_argument("lessons", nargs="*", metavar="LESSON")


def parse_lab(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """The arguments of `lab`, with the words that are for JupyterLab under `jupyter`."""
    ours, jupyter = argv[:1], []
    for previous, word in pairwise(argv):
        if _is_for_jupyter(word, previous):
            jupyter.append(word)
        else:
            ours.append(word)
    return parser.parse_args(ours, argparse.Namespace(jupyter=jupyter))


def _is_for_jupyter(word: str, previous: str) -> bool:
    """An unknown option is, and so is its value: in `--port 9000`, 9000 is not a folder."""
    if word.split("=")[0] in ("--lang", "-h", "--help") or previous == "--lang":
        return False
    is_value = previous.startswith("-") and "=" not in previous and previous not in JUPYTER_FLAGS
    return word.startswith("-") or is_value


def _new(arguments: argparse.Namespace) -> None:
    from coursetools.course.copy import copy_course

    changes = copy_course(arguments.folder)
    print(text("course.copied", folder=arguments.folder.resolve(), count=len(changes.added)))
    for heading, names in (("refreshed", changes.refreshed), ("kept", changes.kept)):
        if names:
            print(text(f"course.{heading}"), *names, sep="\n  ")


def _lab(arguments: argparse.Namespace) -> int:
    from coursetools.course.settings import lab_settings

    _new(arguments)
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={arguments.folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{language()}/00_start_here.ipynb",
        f"--LabApp.user_settings_dir={lab_settings(arguments.folder.resolve(), language())}",
        "--ContentsManager.pre_save_hook=coursetools.course.saving.before_save",
        *arguments.jupyter,
    ]
    # A "python3" kernel that the learner installed elsewhere would not have coursekit.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that Ctrl+C reaches JupyterLab alone
    # Otherwise Ctrl+C would make us kill JupyterLab before it has stopped its kernels.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def _progress(arguments: argparse.Namespace) -> None:
    from coursekit.questions.progress import learners_folder
    from coursekit.questions.progress_report import as_plain_text, report

    wanted = arguments.folder or learners_folder() or DEFAULT_FOLDER
    folder = learners_folder(wanted) if wanted.is_dir() else None
    if folder is None:
        raise ValueError(text("course.not_a_copy", folder=wanted))
    print(as_plain_text(report(folder)))


def _build(arguments: argparse.Namespace) -> None:
    from coursekit.common.sources import companion_sources, lesson_sources
    from coursetools.course.build import build, build_glossary

    sources = lesson_sources() | companion_sources()
    builders: dict[str, Callable[[str], Path]] = {
        name: partial(build, source) for name, source in sources.items()
    }
    builders["glossary"] = build_glossary
    for wanted in arguments.lessons or builders:
        matching = [builder for name, builder in builders.items() if name.startswith(wanted)]
        if not matching:
            raise ValueError(text("sources.unknown_lesson", name=wanted, known=", ".join(builders)))
        for builder in matching:
            for lang in [arguments.lang] if arguments.lang else LANGUAGES:
                print(builder(lang))
