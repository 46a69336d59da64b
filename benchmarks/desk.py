"""Time the marking desk in Chromium, on a class of 120, and print a Markdown table.

    python benchmarks/desk.py

"Next answer" runs from Enter to the frame that shows it. "Results" runs from a key that gives a
mark until grades.csv, the last file written, has it; the upload and the page are then checked.
"Merge" is the whole `mark --import` command, on three copies in which three markers have each
marked a third of the proofs, with two keys a proof.
"""

import argparse
import csv
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from coursetools.grading.batch import grade
from coursetools.grading.desk.session import Session
from coursetools.grading.opening import open_book
from coursetools.grading.release.handout import handout
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import load_release

MARK = [sys.executable, "-m", "coursetools", "mark"]
MARKERS = ("A", "B", "C")
TIMED = ("Next answer", "Next answer, straight after a mark", "Results")
PROOF = r"""The differences $D_i = \ell(g(X_i), Y_i) - \ell(f(X_i), Y_i)$ are i.i.d., in $[-1, 1]$.
By Hoeffding's inequality, for every $\varepsilon > 0$,
\begin{align}
P(E[D] - \bar D \ge \varepsilon) &\le \exp(-2 m \varepsilon^2 / (b - a)^2) \\
&= \exp(-m \varepsilon^2 / 2).
\end{align}
Setting this to $\delta$ gives $\varepsilon = \sqrt{2 \ln(1/\delta) / m}$, about NUMBER."""
TIME_A_KEY = """() => addEventListener("keydown", (event) => {
  const desk = document.getElementById("desk");
  window.shown = new Promise((resolve) => {
    const done = () => resolve(performance.now() - event.timeStamp);
    const watch = new MutationObserver(() => (watch.disconnect(), requestAnimationFrame(done)));
    watch.observe(desk, { childList: true });
  });
}, true)"""


def graded_class(folder: Path, count: int, sheet: str, lang: str = "en") -> Path:
    """Each student has their own numbers, a proof, and leaves one answer in ten blank."""
    rng, worksheet = random.Random(0), folder / "worksheet.csv"
    rows = (f"Participant {number},Student {number},,20,-\n" for number in range(count))
    header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
    worksheet.write_text(header + "".join(rows), encoding="utf-8")
    release(sheet, folder / "release", worksheet, lang)
    record = load_release(folder / "release")
    for student in record.copies:
        paper = record.paper(student)
        answers = {name: code for name, code in paper.solutions.items() if rng.random() > 0.1}
        proof = PROOF.replace("NUMBER", f"{rng.random():.4f}")
        answers |= {name: f'{name} = r"""\n{proof}\n"""' for name in paper.rubrics}
        path = folder / "in" / f"Student {student}_{student}_assignsubmission_file" / "work.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(handout(record, student, answers), encoding="utf-8")
    grade(folder / "in", folder / "release", folder / "results", worksheet=worksheet)
    return folder / "results"


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def measure(page: Page, out: Path, marks: int) -> dict[str, list[float]]:
    def press(key: str) -> float:
        page.keyboard.press(key)
        return page.evaluate("window.shown")

    page.evaluate(TIME_A_KEY)
    times: dict[str, list[float]] = {name: [] for name in TIMED}
    for done in range(1, marks + 1):
        before, start = (out / "grades.csv").read_bytes(), time.perf_counter()
        press("a")
        while (out / "grades.csv").read_bytes() == before:
            time.sleep(0.005)
        times["Results"].append(1000 * (time.perf_counter() - start))
        final = [row for row in table(out / "grades.csv") if row["status"] == "ok"]
        assert len(final) == len(table(out / "upload.csv")) == done
        for row in final:
            assert f"Total: {row['total']} /" in (out / row["feedback"]).read_text(encoding="utf-8")
        times["Next answer"].append(press("Enter"))
    rng = random.Random(0)
    for _ in range(marks):
        press("a")
        time.sleep(rng.uniform(0, 0.4))  # some keys come while the results are being written
        times["Next answer, straight after a mark"].append(press("Enter"))
    return times


def mark_a_share(folder: Path, marker: str) -> None:
    """Press `a`, `1` and Enter on each proof, without a browser."""
    session = Session(open_book(folder, author=marker))
    html = session.answer({})

    def press(key: str) -> str:
        state = re.findall(r"data-state='(.*?)'", html)[0]
        request = re.findall(rf"""data-key="{key}" data-request='(.*?)'""", html)[0]
        return session.answer(json.loads(state) | json.loads(request))

    while "Your share is done" not in html:
        for key in ("a", "1", "Enter"):
            html = press(key)


def merge_times(out: Path, runs: int = 5) -> list[float]:
    shared = shutil.copytree(out, out.with_name("shared"))
    subprocess.run([*MARK, shared, "--share", ",".join(MARKERS)], check=True, capture_output=True)
    options: list[str | Path] = ["--yes"]
    for marker in MARKERS:
        options += ["--import", shutil.copytree(shared, out.with_name(marker))]
        mark_a_share(out.with_name(marker), marker)
    times = []
    for run in range(runs):
        merged = shutil.copytree(shared, out.with_name(f"merged-{run}"))
        start = time.perf_counter()
        subprocess.run([*MARK, merged, *options], check=True, capture_output=True)
        times.append(1000 * (time.perf_counter() - start))
        assert len(table(merged / "upload.csv")) == len(table(merged / "grades.csv"))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--sheet", default="lab2")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        out = graded_class(Path(scratch), args.students, args.sheet)
        merges = merge_times(out)
        command = [*MARK, str(out), "--no-browser"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as desk:
            try:
                lines = (re.search(r"http://127\S+", line) for line in desk.stderr or ())
                chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
                page = playwright.chromium.launch(executable_path=chromium).new_page()
                page.goto(next(filter(None, lines))[0])
                times = measure(page, out, min(30, args.students // 2))
            finally:
                desk.terminate()
    print("| With", args.students, "students | Median | Slowest |\n|---|--:|--:|")
    for name, found in (times | {"Merge": merges}).items():
        print(f"| {name} | {statistics.median(found):,.0f} ms | {max(found):,.0f} ms |")


if __name__ == "__main__":
    main()
