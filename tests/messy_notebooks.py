"""Students who work at random in a real kernel, and what the grader makes of their notebooks.

    python tests/messy_notebooks.py FIRST_SEED COUNT

What an answer is worth is measured in the kernel itself, never through the grader.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from judging_kit import AUTOMATIC, Student, cleared, kernel, marking, released

from coursekit.questions.attempt import Attempt
from coursekit.questions.verdict import judge

FORMULAS = {
    "width": "def width(m):\n    return {root}(m) * {factor}",
    "bound": "def bound(m):\n    return 3 + {root}(m) * {factor}",
    "gap": "gap = 2 * {root}(7) * {factor}",
    "twice": "twice = 4 * {root}(7) * {factor}",
}
# Each is right on the public example, and all but the first are wrong on the hidden cases.
ROOTS = ["m ** -0.5", "2 / m", "(m / 4) ** 0.1 / 2"]
CLUTTER = [
    "%matplotlib inline",
    "%time scale = 3",
    "%%time\nhelper = abs",
    "%%timeit -n1 -r1\nscale = 5",
    "%%capture\nmargin = 0",
    "import only_at_home, math",
    "import not_even_at_home\nscale = 0",
    "for scale in range(3):\n    pass",
    "scale = 2\n1 / 0\nhelper = None",
    "scale += 1",
    "helper = 1\nbroken(:",
    "width = bound = None",
    "gap = twice = 1.5",
    "pick = 'c'",
]
PROBE = """
import json
from coursekit.questions.attempt import try_function, try_value
answer, cases = globals().get({name!r}), {cases}
print(json.dumps(vars(try_function(answer, cases) if cases[0] else try_value(answer))))
"""


def worth(student, frozen, name):
    """The share that the answer earns as it stands in the kernel."""
    draw = frozen.paper("").draws[name]
    probe = PROBE.format(name=name, cases=draw.cases)
    printed = student.unseen(f"exec({probe!r}, dict(globals()))")
    return judge(draw.key, Attempt(**json.loads(printed)), draw.cases).share


def work(student, frozen, rng, *, messy):
    """Answer at random. Gives what each answer was worth when its check last passed."""
    stood = {}

    def check(name):
        student.run(student.check[name])
        stood.pop(name, None)
        if student.passed(name):
            stood[name] = worth(student, frozen, name)

    def anywhere(source):
        return student.add(source, below=rng.choice(student.cells[2:]))

    names = rng.sample(AUTOMATIC, 5) if messy else AUTOMATIC
    for name in names:
        cell, before = student.answer[name], []
        if name == "pick":
            cell.source = f"pick = {rng.choice('abb')!r}"
        else:
            root, factor = rng.choice(["helper", "margin", "root"]), rng.choice(["1", "scale"])
            root = root if messy else f"{name}_helper"
            helper = f"def {root}(m):\n    return {rng.choice(ROOTS[:1] * 3 + ROOTS)}\nscale = 1"
            cell.source = FORMULAS[name].format(root=root, factor=factor)
            if rng.random() < 0.4:
                cell.source = f"{helper}\n{cell.source}"
            else:
                before = [anywhere(helper) if messy else student.add(helper, above=cell)]
        student.run(*before, *[cell] * rng.choice([1, 1, 2]))
        check(name)
        for _ in range(rng.randrange(4) if messy else 0):
            code = [cell for cell in student.cells if cell.cell_type == "code"]
            again = rng.choice([cell for cell in code if "sheet.check" not in cell.source])
            student.run(rng.choice([anywhere(rng.choice(CLUTTER)), again]))
        if messy and rng.random() < 0.3:
            check(rng.choice(names))
        if messy and rng.random() < 0.1:
            student.restart()
    if not messy and rng.random() < 0.5:
        student.restart()
        student.run(*(cell for cell in student.cells if cell.cell_type == "code"))
    return stood


def right_under_run_all(student, frozen):
    """The answers that are right at their check, at the first error, or at the end of the page."""
    student.restart()
    right, has_failed = set(), False
    code = [cell for cell in student.cells if cell.cell_type == "code"]
    for cell in code:
        student.run(cell)
        fails = any(output.output_type == "error" for output in cell.outputs)
        names = [name for name in AUTOMATIC if student.check[name] is cell]
        if cell is code[-1] or (fails and not has_failed):
            names = AUTOMATIC
        has_failed |= fails
        right |= {name for name in names if worth(student, frozen, name) == 1}
    return right


def survey(frozen, client, mark, seeds):
    """For each way to save a notebook: how many answers are held, and which are lost in silence."""
    held, lost = Counter(), []
    for seed in seeds:
        student = Student(frozen, client)
        student.unseen("import sys, math; sys.modules['only_at_home'] = math")
        stood = work(student, frozen, random.Random(seed), messy=True)
        saves = {
            "as saved": (student.saved(), stood),
            "checks of 1.0.0": (student.saved(as_of_1_0=True), stood),
        }
        right = dict.fromkeys(right_under_run_all(student, frozen), 1)
        saves["outputs cleared"] = cleared(student.saved()), right
        for way, (notebook, owed) in saves.items():
            answers = mark(notebook).answers
            for name in AUTOMATIC:
                share = answers[name].share
                held[way] += share is None
                if share is not None and share < owed.get(name, 0):
                    lost.append((way, seed, name))
    return held, lost


def main(first, count):
    with tempfile.TemporaryDirectory() as folder, kernel() as client:
        frozen = released(Path(folder))
        with marking(frozen, Path(folder)) as mark:
            held, lost = survey(frozen, client, mark, range(first, first + count))
    for way, number in held.items():
        silent = [(seed, name) for found, seed, name in lost if found == way]
        print(f"{way}: {number} of {count * len(AUTOMATIC)} held; lost in silence: {silent}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
