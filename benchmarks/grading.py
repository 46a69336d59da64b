"""Time `coursekit grade` against `nbgrader autograde`, and print a Markdown table. Linux only.

    python benchmarks/grading.py --nbgrader /path/to/another/venv/bin/nbgrader [--container]

Both run the same answers on the same cases, with this Python and its libraries.
"""

import argparse
import csv
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from coursekit.common.files import write_whole
from coursekit.grading import storage
from coursetools.grading.release.handout import handout
from coursetools.grading.release.paper import Paper
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import COMMON, load_release

PEER_NOTEBOOKS = 30  # with fewer, its time is lost in the noise of its start-up
RUNS = 3  # of ours, for each row, which shows their median
COURSEKIT = [sys.executable, "-c", "from coursetools.cli import main; raise SystemExit(main())"]
# A process inherits its parent's peak memory, so a small one stands between us and the command.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def timed(command: list[object], folder: Path, **variables: str) -> tuple[float, float]:
    """Seconds, and the command's peak memory in MB."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "OMP_NUM_THREADS": "1"} | variables
    measured = [sys.executable, "-c", MEASURE, *map(str, command)]
    done = subprocess.run(measured, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    seconds, memory = map(float, done.stdout.split())
    return seconds, memory


def as_saved(solved: str, folder: Path) -> str:
    """The notebook as a student hands it in: with its checks' outputs and their snapshots."""
    resources = {"metadata": {"path": folder}}
    return nbformat.writes(NotebookClient(nbformat.reads(solved, 4), resources=resources).execute())


def ours(
    sandbox: str, folder: Path, solved: str, count: int, jobs: int, points: float
) -> tuple[float, float]:
    notebook = json.loads(solved)
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            # Equal notebooks would be run once only. Anything but blanks might be a proof to mark.
            own = {"cell_type": "code", "metadata": {}, "source": " " * number}
            content = json.dumps(notebook | {"cells": [*notebook["cells"], own]})
            archive.writestr(f"Student_{number}_assignsubmission_file/work.ipynb", content)
    out = folder / "results"
    shutil.rmtree(out, ignore_errors=True)  # with the runs that it keeps
    options = ["--release", "release", "--out", out, "--jobs", jobs]
    measures = timed(
        [*COURSEKIT, "grade", "class.zip", *options], folder, COURSEKIT_SANDBOX=sandbox
    )
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["total"]) for row in csv.DictReader(file)] == [points] * count
    return measures


def for_nbgrader(paper: Paper, solved: str) -> nbformat.NotebookNode:
    """The solved sheet, with a test cell in place of each public check."""
    notebook = nbformat.reads(solved, 4)
    for cell in notebook.cells:
        name = cell.source.removeprefix('sheet.check("').removesuffix('")')
        if cell.id == "set-up":
            cell.source = (
                "from coursekit.grading.storage import loads\n"
                "from coursekit.questions.attempt import try_function, try_value\n"
                "from coursekit.questions.verdict import Key, judge\n"
                f"public = {{}}\nexec({paper.code('given', 'support')!r}, public)"
            )
        elif name in paper.rubrics:
            cell.source = ""
        elif name in paper.items:
            item, draw = paper.items[name], paper.draws[name]
            data = storage.dumps([draw.cases, draw.key.expected])
            function = f"try_function({name}, cases, public.get({item.call!r}), {item.forbidden})"
            cell.source = (
                f"cases, expected = loads({data!r})\n"
                f"attempt = {function if item.kind == 'function' else f'try_value({name})'}\n"
                f"key, view = Key(expected, [], {draw.key.tolerance}), public.get({item.view!r})\n"
                "assert judge(key, attempt, cases, view).status == 'right'"
            )
            roles = {"grade": True, "solution": False, "locked": True, "task": False}
            cell.metadata.nbgrader = dict(
                roles, grade_id=name, points=item.points, schema_version=3
            )
    return notebook


def peer(nbgrader: str, folder: Path, notebook: nbformat.NotebookNode, points: float) -> float:
    """Seconds for one more notebook: its start-up, and a first run to warm it, are left out."""
    kernel = folder / "jupyter" / "kernels" / "python3" / "kernel.json"
    start = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    write_whole(kernel, json.dumps({"argv": start, "display_name": "", "language": "python"}))

    def run(*arguments: str) -> float:
        path = f"{Path(nbgrader).parent}:{os.environ['PATH']}"  # it calls its own alembic
        return timed(
            [nbgrader, *arguments], folder, PATH=path, JUPYTER_PATH=str(kernel.parents[2])
        )[0]

    write_whole(folder / "source/lab/work.ipynb", nbformat.writes(notebook))
    run("generate_assignment", "lab")
    seconds = []
    for batch, count in enumerate([1, 1, 1 + PEER_NOTEBOOKS]):
        for number in range(count):
            shutil.copytree(folder / "release/lab", folder / f"submitted/s{batch}{number}/lab")
        seconds.append(run("autograde", "lab", "--student", f"s{batch}*"))
    database = sqlite3.connect(folder / "gradebook.db")
    (total,) = database.execute("select sum(auto_score) from grade").fetchone()
    assert total == points * (3 + PEER_NOTEBOOKS)
    return (seconds[2] - seconds[1]) / PEER_NOTEBOOKS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nbgrader", default="nbgrader", help="its executable")
    parser.add_argument("--sheet", default="lab2")
    parser.add_argument("--large", type=int, default=1000, help="size of the large class, or 0")
    parser.add_argument("--container", nargs="?", const="podman", help="also in podman or docker")
    args = parser.parse_args()
    if not (nbgrader := shutil.which(args.nbgrader)):
        raise SystemExit("Install nbgrader in another environment, and give --nbgrader its path.")
    version = subprocess.check_output([nbgrader, "--version"], text=True).split()[-1]
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        release(args.sheet, folder / "release", lang="en")
        frozen = load_release(folder / "release")
        paper = frozen.paper(COMMON)
        solved = handout(frozen, COMMON, {name: paper.solutions[name] for name in paper.draws})
        earned = {name: paper.items[name].points for name in paper.draws}
        each = peer(
            str(Path(nbgrader).absolute()),
            folder / "peer",
            for_nbgrader(paper, solved),
            sum(earned.values()),
        )
        solved = as_saved(solved, folder / "release" / "students")
        assert solved.count('"snapshot": "{') == len(earned)
        points = min(sum(earned.values()), frozen.max_points)
        print("| Grader | Notebooks | Workers | Time | A notebook | Speed-up | Peak memory |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        print(f"| nbgrader {version} | {PEER_NOTEBOOKS} | 1 | | {1000 * each:,.0f} ms | | |")
        sizes = sorted({(100, 1), (100, cores), (args.large or 100, cores)})
        for sandbox in filter(None, ("bubblewrap", args.container)):
            ours(sandbox, folder, solved, 1, 1, points)  # warms the caches, and builds the image
            for count, jobs in sizes:
                runs = [ours(sandbox, folder, solved, count, jobs, points) for _ in range(RUNS)]
                seconds, memory = statistics.median_low(runs)
                print(
                    f"| `coursekit grade`, {sandbox} | {count:,} | {jobs} | {seconds:.1f} s "
                    f"| {1000 * seconds / count:.0f} ms | {each * count / seconds:.0f}× "
                    f"| {f'{memory:.0f} MB' if sandbox == 'bubblewrap' else ''} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
