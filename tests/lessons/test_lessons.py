"""What every lesson must pass, in each language. nbval compares the outputs."""

import ast
import re
import warnings

import nbformat
import pytest
from pictures import layout_faults, words_of
from plotted import plotted, recorded
from rehearsals import declared, rehearsed

from coursekit.common.language import LANGUAGES, speaking
from coursekit.common.outline import NOTEBOOKS, companion_sources, lesson_sources
from coursekit.common.sources import read_cells, to_notebook
from coursekit.common.widgets import WIDGET_VIEW
from coursekit.drawing import Chart, Explorer, Menu
from coursekit.drawing.canvas import Canvas, frame
from coursekit.questions.practice import assess
from coursetools.course.fitting import fit


def committed(name, lang):
    return nbformat.read(NOTEBOOKS / lang / f"{name}.ipynb", as_version=4)


def texts(notebook):
    return [(cell.id, cell.source, cell.metadata.get("tags", [])) for cell in notebook.cells]


def shown(name, lang, kind):
    return [value for value in rehearsed(name, lang).shown.values() if isinstance(value, kind)]


@pytest.fixture(params=LANGUAGES)
def lang(request):
    with speaking(request.param):
        yield request.param


@pytest.fixture
def questions(name, lang):
    return declared(name, lang, "exercise", "prediction")


pytestmark = pytest.mark.parametrize("name", lesson_sources())


def test_claims_hold_and_the_committed_notebook_is_current(name, lang):
    rehearsal, notebook = rehearsed(name, lang), committed(name, lang)
    fit(expected := to_notebook(rehearsal.cells, lang), name)
    assert texts(expected) == texts(notebook), f"stale: run `coursekit build {name[:2]}`"
    # Fitting would silently replace a "Next" line that had gone wrong.
    assert {cell.source for cell in rehearsal.cells} <= {cell.source for cell in notebook.cells}
    assert rehearsal.notes == {
        c.id: c.metadata.notes for c in notebook.cells if "notes" in c.metadata
    }
    assert "jupytext" not in notebook.metadata
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert all(out.get("name") != "stderr" for out in outputs), cell.source
        assert all(WIDGET_VIEW not in out.get("data", {}) for out in outputs)
        if isinstance(rehearsal.shown.get(cell.id), Chart | Explorer):
            assert "image/png" in outputs[-1].data
        if cell.cell_type == "code" and "exercises." not in cell.source:
            # The prose was filled from the rehearsal, so it must have met the same numbers.
            printed = "".join(out.get("text", "") for out in outputs)
            assert rehearsal.printed[cell.id] == printed


def test_every_cell_is_in_both_languages(name):
    english, french = (read_cells(lesson_sources()[name], lang) for lang in LANGUAGES)
    for one, other in zip(english, french, strict=True):
        assert one.is_code or one.source != other.source, one.source
    for one, other in zip(
        *(rehearsed(name, lang).shown.values() for lang in LANGUAGES), strict=True
    ):
        if isinstance(one, Chart | Explorer):
            charts = [x.chart() if isinstance(x, Explorer) else x for x in (one, other)]
            for first, second in zip(*map(words_of, charts), strict=True):
                assert first != second or not re.search(r"\b(the|of|and|error|risk|set)\b", first)


def test_the_lesson_has_its_shape(name, lang, questions):
    cells = read_cells(lesson_sources()[name], lang)
    tags = {tag for cell in cells for tag in cell.tags}
    assert shown(name, lang, Explorer)
    if not name.startswith("00"):
        assert {"predict", "statement", "claim", "slide", "recap"} <= tags
        assert len(shown(name, lang, Chart)) >= 3
        assert len(questions) >= 4


def test_links_lead_to_lessons(name, lang):
    for cell in read_cells(lesson_sources()[name], lang):
        linked = set(re.findall(r"\]\((\w+)\.ipynb", cell.source))
        assert linked <= {*lesson_sources(), *companion_sources(), "glossary"}


def test_every_chart_plots_what_is_on_record(name):
    found, expected = plotted(rehearsed(name, "en")), recorded(name)
    assert list(found) == list(expected), f"see tests/plotted.py {name[:2]}"
    for mark, values in found.items():
        assert values == pytest.approx(expected[mark], rel=1e-4, abs=1e-9), mark


def test_figures_are_legible(name, lang):
    for chart in shown(name, lang, Chart):
        assert chart.title and chart.alt
        assert not layout_faults(Canvas(chart), chart)


def test_every_control_redraws(name, lang):
    for explorer in shown(name, lang, Explorer):
        *inputs, problem, picture = explorer.widget().children
        for widget, (argument, control) in zip(inputs, explorer.controls.items(), strict=True):
            start, pictures, frames = widget.index, {bytes(picture.value)}, set()
            last = len(widget.options) - 1
            stops = range(last + 1) if isinstance(control, Menu) else {0, last // 2, last}
            for widget.index in stops:  # noqa: B020
                assert not problem.value
                pictures.add(bytes(picture.value))
                chart = explorer.chart(**{argument: widget.value})
                frames.add(frame(chart))
                assert not layout_faults(explorer.canvas(chart), chart)
            widget.index = start
            assert len(pictures) == len({start, *stops}), f"{argument} changes nothing"
            assert None not in frames, "an explorer's axes need limits"
            assert isinstance(control, Menu) or len(frames) == 1, f"{argument} moves the frame"


def test_explorers_work_with_all_controls_at_their_ends(name):
    for explorer in shown(name, "en", Explorer):
        values = {key: list(control.options.values()) for key, control in explorer.controls.items()}
        for corner in range(2 ** len(values)):
            ends = {key: values[key][-(corner >> bit & 1)] for bit, key in enumerate(values)}
            with warnings.catch_warnings(action="error"):
                assert not re.search(r"\b(nan|inf)\b", explorer.chart(**ends).title), ends


def test_solutions_pass_and_each_mistake_gets_its_own_message(name, lang, questions):
    lesson = rehearsed(name, lang).namespace

    def typed(question, answer):
        namespace = dict(lesson)
        exec(question.code(answer), namespace)
        return assess(question, namespace[question.name])

    for question in questions.values():
        assert assess(question, lesson[question.name])[0].status == "unanswered", question.name
        assert len(question.hints) >= 2 or question.role == "prediction", question.name
        if question.kind == "written":
            assert question.model and len(question.rubric_items) >= 2, question.name
            continue
        assert question.mistakes and (question.explanation or question.role == "prediction")
        assert typed(question, question.solution)[0].status == "right", question.name
        for mistake in question.mistakes:
            verdict, message = typed(question, mistake.answer)
            assert verdict.status == "mistake" and mistake.message in message, mistake.message


def test_each_exercise_is_checked_under_a_statement_that_lists_its_options(name, lang, questions):
    cells = rehearsed(name, lang).cells
    checked = []
    for before, cell in zip(cells, cells[1:], strict=False):
        if "answer" in cell.tags:
            checked.append(ast.parse(cell.source).body[-1].value.args[0].value)
            listed = re.findall(r"^- \*\*(\w)\.\*\*", before.source, re.MULTILINE)
            assert listed == list(questions[checked[-1]].options)
    assert checked == list(questions)
