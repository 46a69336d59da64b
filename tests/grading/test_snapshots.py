"""A function's snapshot holds all that it uses, so it is graded even if its cells are gone."""

import json
import os
import pickle
from base64 import b64encode
from zlib import compress

import pytest
from judging_kit import Student, held, kernel, marking, released
from sandboxes import needs_sandbox

from coursekit.common.outline import SHEETS
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import COMMON, load_release

HELD_WHOLE = {
    "helper and data": "POWER = {'p': -0.5}\ndef root(m): return m ** POWER['p']\nwidth = root",
    "lambdas on one line": "no, width, nor = lambda m: 2 / m, lambda m: m ** -0.5, lambda m: 0",
    "closure": "def power(p):\n    return lambda m: m ** p\nwidth = power(-0.5)",
    "defaults": "p = 0.5\ndef width(m, p=p, *, sign=-1): return m ** (sign * p)\np = 3",
    "decorator": """
import functools
def inverse(f):
    @functools.wraps(f)
    def wrapped(m):
        return 1 / f(m)
    return wrapped
@inverse
def width(m):
    return m ** 0.5
""",
    "cache and recursion": """
from functools import lru_cache
@lru_cache(None)
def width(m, turns=3):
    return width(m, turns - 1) if turns else m ** -0.5
""",
    "class": """
class Power:
    sign = -1
    def __call__(self, m):
        return m ** (self.sign * self.p)
class Root(Power):
    def __init__(self):
        super().__init__()
        self.p = 0.5
width = Root()
""",
    "imports": "import numpy as n\nfrom math import sqrt\nwidth = lambda m: n.sign(m) / sqrt(m)",
    "array": "import numpy as n\nroots = n.arange(1000) ** 0.5\nwidth = lambda m: 1 / roots[m]",
    "partial": "from functools import partial\nwidth = partial(lambda p, m: m ** p, -0.5)",
    "comprehension": "p = -0.5\ndef width(m): return [one ** p for one in [m]][0]",
    "display": "def width(m):\n    display(m)\n    return m ** -0.5",
    "lazy import": "from numpy import array\nwidth = lambda m: array([0, 2]).std() / m ** 0.5",
    "beside a magic": "\n\n%config Completer.greedy = False\ndef width(m): return m ** -0.5",
}
NOT_HELD = {
    "large": "import numpy as n\nodd = n.random.default_rng(0).random(10**6)",
    "long": "import os\nodd = os.urandom(300_000)",
    "generator": "odd = (x for x in range(3))",
    "no source": "exec('def odd(): pass')",
}


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    return released(tmp_path_factory.mktemp("sheet"))


@pytest.fixture(scope="module")
def mark(frozen, tmp_path_factory):
    with marking(frozen, tmp_path_factory.mktemp("marking")) as mark:
        yield mark


@pytest.fixture(scope="module")
def client():
    with kernel() as client:
        yield client


@pytest.fixture
def student(frozen, client):
    return Student(frozen, client)


def record(student):
    return student.check["width"].outputs[0].metadata["coursekit"]


@pytest.mark.parametrize("source", HELD_WHOLE.values(), ids=HELD_WHOLE)
def test_a_function_is_graded_from_its_snapshot_alone(student, mark, source):
    student.solve("width", source)
    student.cells.remove(student.answer["width"])
    assert mark(student.saved()).answers["width"].share == 1


@pytest.mark.parametrize("helper", NOT_HELD.values(), ids=NOT_HELD)
def test_what_a_snapshot_cannot_hold_is_graded_from_the_page(student, mark, helper):
    student.solve("width", f"{helper}\ndef width(m):\n    odd\n    return m ** -0.5")
    assert student.passed("width") and record(student)["snapshot"] == ""
    assert mark(student.saved()).answers["width"].share == 1
    student.answer["width"].source = "def width(m):\n    return 2 / m"
    assert held(mark(student.saved())) == {"width": "not_reproduced"}


def test_a_snapshot_holds_no_variable_that_the_answer_does_not_use(student):
    student.run(student.add("import os\nsqrt = os.urandom(50_000)"))
    student.solve("width", "def width(m):\n    return 1 / math.sqrt(m)")
    assert 0 < len(record(student)["snapshot"]) < 1000


@pytest.mark.parametrize("sheet", sorted(SHEETS.glob("*.py")), ids=lambda path: path.stem)
def test_each_shipped_function_is_reproduced_from_its_snapshot_alone(sheet, client, tmp_path):
    """Each notebook keeps one check and no other cell, so nothing else has run in its process."""
    release(str(sheet), tmp_path / "release", lang="en")
    frozen = load_release(tmp_path / "release")
    paper, student = frozen.paper(COMMON), Student(frozen, client)
    names = [name for name in paper.draws if paper.items[name].kind == "function"]
    assert names
    student.run(*(cell for cell in student.cells if "given" in cell.metadata.get("tags", ())))
    for name in names:
        student.solve(name, paper.solutions[name])
    with marking(frozen, tmp_path, time_limit=30) as mark:
        for name in names:
            student.cells[:] = [student.check[name]]
            assert mark(student.saved()).answers[name].share == 1, name


@needs_sandbox
def test_a_snapshot_is_loaded_in_the_sandbox_only(student, mark, tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "trace"),)

    student.solve("width", "def width(m):\n    return m ** -0.5")
    packed = b64encode(compress(pickle.dumps(MakesAFolder()))).decode()
    record(student)["snapshot"] = json.dumps({"cells": [], "pickle": packed})
    assert mark(student.saved()).answers["width"].share == 1
    assert not (tmp_path / "trace").exists()
