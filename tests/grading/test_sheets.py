"""Every shipped sheet, and the one in docs/sheets.md. `-k lab1` selects a sheet."""

import ast
import json
import re

import nbformat
import pytest
from grading_kit import graded, hand_in, write_quiz

from coursekit.grading import storage
from coursekit.grading.checks import open_sheet, pack, unpack
from coursekit.grading.frozen import COMMON, load_release, run_public
from coursekit.grading.handout import handout
from coursekit.grading.release import release, solutions
from coursekit.grading.sheet import add_students, freeze, read_sheet
from coursekit.language import LANGUAGES, speaking, text
from coursekit.questions.attempt import try_function, try_value
from coursekit.questions.verdict import judge
from coursekit.sources import SHEETS

SECRETS = 20
NAMES = ["quiz", *sorted(path.stem for path in SHEETS.glob("*.py"))]


@pytest.fixture(scope="module", params=[f"{name}-{lang}" for name in NAMES for lang in LANGUAGES])
def released(request, tmp_path_factory):
    """The sheet, the folder of a real release, and that release."""
    name, _, lang = request.param.rpartition("-")
    folder = tmp_path_factory.mktemp(request.param)
    source = write_quiz(folder) if name == "quiz" else SHEETS / f"{name}.py"
    release(str(source), folder, lang=lang)
    return read_sheet(source, lang), folder, load_release(folder)


def typed(frozen, code):
    """A student's variables, after the given cells and this code."""
    return run_public(frozen.code("given") + "\n" + code)


def verdict_on(answer, frozen, name, public):
    item, draw = frozen.items[name], frozen.draws(COMMON)[name]
    if item.kind == "function":
        attempt = try_function(answer, draw.cases, public.get(item.call), item.forbidden)
    else:
        attempt = try_value(answer)
    return judge(draw.key, attempt, draw.cases, public.get(item.view))


def test_the_solution_is_right_and_each_mistake_is_named_for_any_secret(released):
    sheet, _, real = released
    public = run_public(real.code("given", "support"))
    for secret in range(SECRETS):
        frozen = freeze(sheet, f"{sheet.lang} {secret}")
        add_students(frozen, sheet, {COMMON: []})
        for name, draw in frozen.draws(COMMON).items():
            question = sheet.questions[name]
            expected = [(question.solution, "right", "")]
            expected += [(kept.answer, "mistake", kept.message) for kept in question.mistakes]
            for answer, status, message in expected:
                code = question.code(answer, draw.cases[0])
                verdict = verdict_on(typed(frozen, code)[name], frozen, name, public)
                assert (verdict.status, verdict.detail) == (status, message), (secret, code)
            blank = next(cell for cell in frozen.cells if cell.id == frozen.items[name].starter)
            starter = run_starter(frozen, draw.givens, blank.source).get(name)
            assert verdict_on(starter, frozen, name, public).status != "right", (secret, name)


def run_starter(frozen, givens, source):
    namespace = typed(frozen, "") | givens
    exec(source, namespace)
    return namespace


def test_answers_that_only_know_the_examples_get_nothing(released):
    sheet, _, frozen = released
    public = run_public(frozen.code("given", "support"))
    for name, item in frozen.items.items():
        if item.kind != "function":
            continue
        question, seen = sheet.questions[name], []

        def recording(*args, question=question, seen=seen, **kwargs):
            seen.append(question(*args, **kwargs))
            return seen[-1]

        def reciting(*args, seen=seen, **kwargs):
            seen.append(seen.pop(0))
            return seen[-1]

        try_function(recording, item.examples.cases, question.call)
        assert verdict_on(reciting, frozen, name, public).status != "right", name


def test_the_public_checks_accept_the_solution_and_tell_nothing_of_a_value(released):
    sheet, _, frozen = released
    for name, code in solutions(sheet, frozen, COMMON).items():
        question, case = sheet.questions[name], frozen.draws(COMMON)[name].cases[0]
        with speaking(sheet.lang):
            said = open_sheet(typed(frozen, code), "", pack(frozen)).message(name)
            if question.kind == "function":
                assert said == text("sheets.examples_pass")
                continue
            assert said == text("sheets.form_passes")
            for kept in question.mistakes:
                wrong = typed(frozen, question.code(kept.answer, case))
                assert open_sheet(wrong, "", pack(frozen)).message(name) == said


def test_nothing_private_is_handed_out(released):
    sheet, folder, frozen = released
    (path,) = (folder / "students").iterdir()
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    packed = unpack(re.search(r'"([\w+/=]{100,})"', path.read_text("utf-8").replace("\\", ""))[1])
    visible = "\n".join(cell.source for cell in notebook.cells)
    everything = "\n".join([visible, packed["code"], storage.dumps(packed)])
    assert frozen.secret not in everything + json.dumps(notebook.metadata)
    assert "{{ " not in visible
    for name, question in sheet.questions.items():
        item = frozen.items[name]
        assert f'sheet.check("{name}")' in visible
        if item.kind == "written":
            assert question.rubric not in everything
        elif item.kind == "function":
            body = ast.parse(question.code()).body[0].body
            starter = next(cell.source for cell in frozen.cells if cell.id == item.starter)
            code = "\n".join([starter, packed["code"]])
            assert "\n".join(ast.unparse(line) for line in body) not in bodies(code), name
            assert len(packed["items"][name]["examples"]["cases"]) == len(question.examples)
        else:
            assert packed["items"][name]["examples"] is None
            for kept in question.mistakes:
                assert kept.message not in everything
                assert json.dumps(kept.message) not in everything


def bodies(code):
    functions = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.FunctionDef)]
    return ["\n".join(ast.unparse(line) for line in function.body) for function in functions]


def test_real_grading(released, tmp_path):
    sheet, folder, frozen = released
    draws = frozen.draws(COMMON)
    right = solutions(sheet, frozen, COMMON)
    erring = {name: sheet.questions[name] for name in draws if sheet.questions[name].mistakes}
    wrong = {name: q.code(q.mistakes[0].answer, draws[name].cases[0]) for name, q in erring.items()}
    notebooks = {
        "solution.ipynb": (folder / "teacher" / "solution.ipynb").read_text("utf-8"),
        "blank.ipynb": (folder / "students" / f"{frozen.name}.ipynb").read_text("utf-8"),
        "mistakes.ipynb": handout(frozen, COMMON, right | wrong),
    }
    with speaking(sheet.lang):
        rows = graded(hand_in(tmp_path / "in", notebooks), folder, tmp_path / "out")
    assert [row["status"] for row in rows.values()] == ["ok"] * 3
    assert rows["blank"]["total"] == "0"
    for name in draws:
        points = sheet.questions[name].points
        assert float(rows["solution"][name]) == points, name
        assert float(rows["mistakes"][name]) == (0 if name in wrong else points), name
    by_teacher = sum(sheet.questions[name].points for name in frozen.rubrics)
    assert float(rows["solution"]["total"]) + by_teacher == float(rows["solution"]["max"])
    assert "<h2>" not in (tmp_path / "out" / rows["solution"]["feedback"]).read_text("utf-8"), (
        "a cell of the solved sheet raises an error"
    )
