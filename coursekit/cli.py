"""The `coursekit` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from coursekit.grading import commands as grading
from coursekit.language import LANGUAGES, language, set_language, text

DEFAULT_FOLDER = Path(os.environ.get("COURSEKIT_FOLDER", "my-course"))
JUPYTER_FLAGS = ("--no-browser", "--allow-root", "--debug", "-y")  # they take no value


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    common = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    common.add_argument("--lang", choices=LANGUAGES, help="English / français")
    set_language(common.parse_known_args(argv)[0].lang or "en")  # first, for the help's sake
    parser = _parser(common)
    arguments = parser.parse_args(argv) if argv[:1] != ["lab"] else _parse_lab(parser, argv)
    try:
        return arguments.run(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"coursekit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser(common: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("coursekit", description=text("course.about"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object) -> argparse.ArgumentParser:
        about = text(f"course.about_{name}")
        added = commands.add_parser(name, parents=[common], help=about, description=about)
        added.set_defaults(run=run)
        return added

    command("new", _new).add_argument("folder", type=Path, metavar="DIR")
    lab = command("lab", _lab)
    lab.add_argument("folder", type=Path, nargs="?", default=DEFAULT_FOLDER, metavar="DIR")
    grading.add_commands(commands, [common])
    site = command("site", _site)
    site.add_argument("folder", type=Path, nargs="?", default=Path("site"), metavar="DIR")
    command("build", _build).add_argument("lessons", nargs="*", metavar="LESSON")
    return parser


def _parse_lab(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """What follows an unknown option is JupyterLab's: in `--port 9000`, 9000 is not a folder."""
    ours, jupyter = argv[:1], list[str]()
    for previous, word in zip(argv, argv[1:], strict=False):
        is_option = word.startswith("-")
        is_ours = word.split("=")[0] in ("--lang", "-h", "--help") or previous == "--lang"
        is_value = (
            previous.startswith("-") and "=" not in previous and previous not in JUPYTER_FLAGS
        )
        (ours if is_ours or not (is_option or is_value) else jupyter).append(word)
    return parser.parse_args(ours, argparse.Namespace(jupyter=jupyter))


def _new(arguments: argparse.Namespace) -> None:
    from coursekit.course.copy import copy_course

    changes = copy_course(arguments.folder)
    print(text("course.copied", folder=arguments.folder.resolve(), count=len(changes.added)))
    for heading, names in (("refreshed", changes.refreshed), ("kept", changes.kept)):
        if names:
            print(text(f"course.{heading}"), *names, sep="\n  ")


def _lab(arguments: argparse.Namespace) -> int:
    _new(arguments)
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={arguments.folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{language()}/00_start_here.ipynb",
        "--ContentsManager.pre_save_hook=coursekit.course.saving.before_save",
        *arguments.jupyter,
    ]
    # A "python3" kernel that the learner installed elsewhere would not have coursekit.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    sys.stdout.flush()
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that Ctrl+C reaches JupyterLab alone
    return subprocess.call(command)


def _site(arguments: argparse.Namespace) -> None:
    from coursekit.publish.site import write_site

    print(text("course.site_written", page=write_site(arguments.folder).resolve()))


def _build(arguments: argparse.Namespace) -> None:
    from coursekit.course.build import build
    from coursekit.sources import lesson_sources

    sources = lesson_sources()
    for wanted in arguments.lessons or sources:
        matching = [path for name, path in sources.items() if name.startswith(wanted)]
        if not matching:
            raise ValueError(text("course.unknown_lesson", name=wanted, known=", ".join(sources)))
        for source in matching:
            for lang in [arguments.lang] if arguments.lang else LANGUAGES:
                print(build(source, lang))
