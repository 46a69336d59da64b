"""The labs in practice mode, and what a learner's copy adds to each lesson."""

import json
import re

import nbformat
import numpy as np
import pytest

from coursekit.common.language import LANGUAGES, speaking
from coursekit.common.outline import lesson_sources, outline
from coursekit.questions import practice, syllabus
from coursekit.questions.syllabus import unit
from coursetools.course.copy import copy_course
from coursetools.course.labs import practice_lab


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", outline().labs)
def test_each_shown_solution_passes_its_own_cell(name, lang, monkeypatch):
    said, namespace = [], {}
    monkeypatch.setattr(practice, "show_markdown", said.append)
    nbformat.validate(notebook := nbformat.reads(practice_lab(name, lang), 4))
    assert not re.search(r"\{\{ ", practice_lab(name, lang))
    checked = []
    for cell in notebook.cells:
        if cell.cell_type != "code" or "experiment" in cell.metadata.get("tags", []):
            continue
        with speaking(lang):
            exec(cell.source, namespace)
            for call, asked in re.findall(r'(?m)^(exercises.check\("(\w+)".*)', cell.source):
                assert "✏️" in said[-1], asked
                checked.append(asked)
                namespace["exercises"].solution(asked)
                if code := re.match(r"```python\n(.*?)```", said[-1], re.DOTALL):
                    exec(f"{code[1]}\n{call}", namespace)
                    assert "✅" in said[-1], asked
                else:
                    assert unit(name, lang).questions[asked].model in said[-1]
    assert checked == list(unit(name, lang).questions)


@pytest.mark.parametrize("is_checkout", [True, False])
def test_lessons_point_to_the_labs_only_where_there_are_labs(tmp_path, monkeypatch, is_checkout):
    if not is_checkout:
        monkeypatch.setattr(syllabus, "SHEETS", tmp_path / "nowhere")
    copy_course(tmp_path)
    linked = set()
    for name in lesson_sources():
        written = (tmp_path / "fr" / f"{name}.ipynb").read_text(encoding="utf-8")
        nbformat.validate(json.loads(written))
        linked |= set(re.findall(r"\((\w+_practice\.ipynb)\)", written))
        assert ("exercises.drill()" in written) == bool(unit(name, "fr").drills)
    assert linked == {path.name for path in tmp_path.glob("fr/*_practice.ipynb")}
    assert len(linked) == 4 * is_checkout
    assert not list(tmp_path.rglob("*exam*"))


@pytest.mark.parametrize("name", outline().labs)
def test_each_kept_mistake_of_a_lab_is_named(name):
    for question in unit(name, "en").questions.values():
        case = question.draw(np.random.default_rng(0))[0]
        for mistake in question.mistakes:
            answer = mistake.answer if question.kind == "function" else mistake.answer(*case)
            assert practice.assess(question, answer)[0].detail == mistake.message, question.name
