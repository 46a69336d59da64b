"""What reaches the student's process, and what is kept of a run."""

import ast
import signal

import pytest
from judging_kit import SHEET, Student, marking, released, shares

from coursetools.grading.statements import statements_of

MANY = " + ".join(f"x{number}" for number in range(300))  # more than one byte can number


@pytest.mark.parametrize(
    ("code", "sets", "reads", "when_called"),
    [
        ("x = x + y.z", "x", "x y", ""),
        ("for x in xs:\n    total += x", "total x", "total xs", ""),
        ("ys = [f(x) for x in xs if x]", "ys", "f xs", ""),
        ("def f(x, k=k0):\n    y = g(x)\n    return lambda: y + h", "f", "k0", "g h"),
        ("best = min(xs, key=lambda x: cost(x))", "best", "cost min xs", ""),
        ("import os.path", "os", "", ""),
        pytest.param(f"f = lambda: {MANY}", "f", "", MANY.replace("+", ""), id="many"),
    ],
)
def test_the_names_of_a_statement(code, sets, reads, when_called):
    (statement,) = statements_of(0, ast.parse(code).body)
    found = [statement.sets, statement.reads, statement.reads_when_called]
    assert found == [set(names.split()) for names in (sets, reads, when_called)]


INTERRUPTED_ONCE = """
import os, signal
if not os.path.exists({trace!r}):
    open({trace!r}, "w").close()
    {interruption}
"""


@pytest.fixture
def as_in_a_terminal():
    """A background job ignores Ctrl+C, and its children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize(
    "interruption",
    ["signal.raise_signal(signal.SIGINT)", "os.kill(os.getpid(), signal.SIGTERM)"],
    ids=["Ctrl+C", "ended"],
)
@pytest.mark.parametrize("where", ["statement", "function"])
def test_a_signal_from_outside_is_not_the_students_fault(tmp_path, interruption, where):
    """On Windows, Ctrl+C and Ctrl+Break reach every process of the console."""
    frozen = released(tmp_path)
    code = INTERRUPTED_ONCE.format(trace=str(tmp_path / "trace"), interruption=interruption)
    student = Student(frozen)
    calls = {"function": "", "statement": "", where: f"exec({code!r}) or "}
    student.solve("width", f"def width(m):\n    return {calls['function']}m ** -0.5")
    student.solve("gap", f"gap = {calls['statement']}2 * 7 ** -0.5")
    with marking(frozen, tmp_path, time_limit=30, sandboxed=False) as mark:
        result = mark(student.saved())
    assert (tmp_path / "trace").exists()
    assert (shares(result), result.notes) == ([1, 0, 1, 0, 0], [])


def test_a_damaged_run_is_made_again_and_a_missing_library_is_not_remembered(tmp_path):
    frozen = released(tmp_path)
    student = Student(frozen)
    student.solve("pick", "pick = 'b'")
    with marking(frozen, tmp_path) as mark:
        first = mark(student.saved())
        (kept,) = (tmp_path / "progress").iterdir()
        kept.write_bytes(kept.read_bytes()[:40])
        assert mark(student.saved()) == first
        student.add("import to_be_installed")
        mark(student.saved())
    assert list((tmp_path / "progress").iterdir()) == [kept]


def test_a_stray_return_is_reported_and_costs_nothing_else(tmp_path):
    frozen = released(tmp_path)
    student = Student(frozen)
    student.solve("pick", "pick = 'b'\nreturn pick")
    with marking(frozen, tmp_path) as mark:
        result = mark(student.saved())
    assert (shares(result), result.cell_errors) == (
        [0, 0, 0, 0, 1],
        [("pick = 'b'", "SyntaxError")],
    )


def test_numbers_drawn_without_a_seed_are_the_same_on_every_run(tmp_path):
    frozen = released(tmp_path)
    student = Student(frozen)
    student.solve("gap", "import numpy, random\ngap = numpy.random.rand() + random.random()")
    found = set()
    for folder in "ab":
        with marking(frozen, tmp_path / folder) as mark:
            found.add(mark(student.saved()).answers["gap"].evidence.returned)
    assert len(found) == 1


def test_data_files_reach_given_cells_answers_and_views(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "seven.txt").write_text("7", encoding="utf-8")
    given = "read = lambda: int(open('data/seven.txt').read())\nseven = read()\n"
    given += "def times_seven(result):\n    return result * read()"
    sheet = SHEET.replace("import math", f"import math\n{given}")
    frozen = released(
        tmp_path, sheet.replace("@value()\ndef gap", "@value(view=times_seven)\ndef gap")
    )
    student = Student(frozen)
    student.solve("gap", "gap = 2 / seven ** 0.5")
    student.solve("twice", "twice = 4 / int(open('data/seven.txt').read()) ** 0.5")
    with marking(frozen, tmp_path) as mark:
        result = mark(student.saved(), {"seven.txt": b"7"})
    assert (shares(result), result.notes) == ([0, 0, 1, 1, 0], [])
    assert result.answers["proof"].parts == []  # the data, handed in again, is not a proof
