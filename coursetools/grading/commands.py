"""The `grade` and `mark` commands."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from coursekit.common.language import speaking, text
from coursetools.grading import TIME_LIMIT


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    def option(parser: Any, name: str, **options: Any) -> None:
        topic = name.lstrip("-").replace("-", "_")
        options.setdefault("help", text(f"grading.option_{topic}"))
        parser.add_argument(name, **options)

    trial = command("try", _try, text("trial.help"))
    trial.add_argument("sheet", metavar="SHEET", help=text("sheets.option_sheet"))
    grade = command("grade", _grade, text("grading.help_grade"))
    option(grade, "submissions", metavar="SUBMISSIONS", type=Path)
    option(grade, "--release", metavar="DIR", type=Path, required=True)
    option(grade, "--out", metavar="RESULTS", type=Path, required=True)
    option(grade, "--worksheet", metavar="FILE", type=Path)
    option(grade, "--column", metavar="NAME")
    option(grade, "--teams", metavar="FILE", type=Path)
    option(grade, "--time-limit", metavar="SECONDS", type=float, default=TIME_LIMIT)
    option(grade, "--jobs", metavar="N", type=int)
    option(grade, "--no-sandbox", action="store_true")
    option(grade, "--solutions", action="store_true")
    mark = command("mark", _mark, text("desk.help"))
    option(mark, "results", metavar="RESULTS", type=Path)
    instead = mark.add_mutually_exclusive_group()  # of opening the desk
    option(instead, "--import", metavar="FILE", type=Path, dest="sources", action="append")
    option(instead, "--share", metavar="NAMES", action="append")
    option(instead, "--progress", action="store_true")
    option(mark, "--yes", action="store_true")
    option(mark, "--as", metavar="NAME", dest="author", default="")
    option(mark, "--port", type=int)
    option(mark, "--no-browser", action="store_true")
    mark.add_argument("--allow-root", action="store_true", help=argparse.SUPPRESS)  # as for `lab`


def _try(args: argparse.Namespace) -> None:
    from coursetools.grading.trial import try_sheet

    print(try_sheet(args.sheet, args.lang))


def _grade(args: argparse.Namespace) -> int:
    from coursetools.grading.batch import grade
    from coursetools.grading.release.record import load_release

    with speaking(args.lang or load_release(args.release).lang):
        try:
            report = grade(
                args.submissions,
                args.release,
                args.out,
                worksheet=args.worksheet,
                column=args.column,
                teams=args.teams,
                time_limit=args.time_limit,
                jobs=args.jobs,
                sandbox=not args.no_sandbox,
                solutions=args.solutions,
            )
        except KeyboardInterrupt:
            print(text("grading.interrupted"))
            return 130
    print(report)
    return 0


def _mark(args: argparse.Namespace) -> None:
    from coursetools.grading.opening import open_book

    book = open_book(args.results, author=args.author.strip())
    with speaking(args.lang or book.results.lang):
        if args.sources:
            from coursetools.grading.importing import import_marks

            print(import_marks(book, args.sources, partial(_agrees, in_advance=args.yes)))
        elif args.share or args.progress:
            from coursetools.grading.team import progress_report, share_out

            if args.share:
                share_out(book, args.share)
            print(progress_report(book))
        else:
            from coursetools.grading.desk.server import serve
            from coursetools.grading.desk.session import Session

            serve(Session(book), args.port, opens_browser=not args.no_browser)


def _agrees(changes: str, in_advance: bool) -> bool:
    print(changes)
    if in_advance:
        return True
    print(text("importing.ask"), end=" ", flush=True)
    answer = sys.stdin.readline()
    if not answer:
        raise ValueError(text("importing.nobody_to_ask"))
    return answer.strip().casefold() in ("y", "yes", "o", "oui")
