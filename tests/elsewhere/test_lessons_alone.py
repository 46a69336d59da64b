"""A lesson from the site runs where nothing of the course is installed.

Two lessons are run by default. With COURSEKIT_EVERY_LESSON set, all are, in both languages.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from browser import chromium_page, serving
from colab_kit import colab_python, run_alone, shown, with_cells
from playwright.sync_api import expect
from website import served

from coursekit.common.language import LANGUAGES
from coursekit.common.outline import companion_sources, lesson_sources
from coursekit.common.widgets import WIDGET_VIEW
from coursekit.questions.syllabus import unit
from coursetools.portable.wheel import wheel_name

ROOT = Path(__file__).parents[2]
LESSONS = [("en", "06_leave_one_out"), ("fr", "14_benchmarks_and_judges")]
if os.environ.get("COURSEKIT_EVERY_LESSON"):
    LESSONS = [
        (lang, name) for lang in LANGUAGES for name in lesson_sources() | companion_sources()
    ]


def download(address, lang, name, folder):
    """As a reader does. The revision has no page, so it is given the address by hand."""
    file = folder / f"{name}.ipynb"
    with chromium_page() as page:
        if name == "revision":
            notebook = page.request.get(f"{address}/{lang}/{file.name}").text()
            file.write_text(notebook.replace('site = \\"', f'site = \\"{address}'), "utf-8")
            return file
        page.goto(f"{address}/{lang}/{name}.html")
        with page.expect_download() as saving:
            page.locator("footer a[download]").click()
        assert saving.value.suggested_filename == file.name
        saving.value.save_as(file)
    return file


@pytest.mark.parametrize(("lang", "name"), LESSONS)
def test_a_downloaded_lesson_runs_with_its_reveals_waiting(address, tmp_path, lang, name):
    (tmp_path / "downloads").mkdir()
    file = download(address, lang, name, tmp_path / "downloads")
    questions = unit(name, lang).questions if name in lesson_sources() else {}
    solved = [q for q in questions.values() if q.kind != "written" and q.role == "exercise"]
    checks = [f"{q.code()}\nexercises.check({q.name!r}, {q.name})" for q in solved]
    file.write_text(with_cells(file.read_text("utf-8"), *checks), "utf-8")

    notebook = run_alone(file, colab_python())
    lesson = notebook | {"cells": notebook["cells"][: len(notebook["cells"]) - len(checks)]}
    assert shown(notebook).count("✅") - shown(lesson).count("✅") == len(solved)
    for guess in (q for q in questions.values() if q.role == "prediction"):
        cells = [c for c in lesson["cells"] if f'.reveal("{guess.name}"' in "".join(c["source"])]
        assert all(f"`{guess.name}`" in shown({"cells": [cell]}) for cell in cells)
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    if questions and unit(name, lang).drills:
        assert any(WIDGET_VIEW in output.get("data", {}) for output in outputs)
    assert [path.name for path in tmp_path.iterdir()] == ["downloads"], (
        "it wrote outside its folder"
    )


def test_a_lesson_needs_the_site_once_and_says_what_to_do_without_it(site, tmp_path):
    (tmp_path / "first").mkdir()
    with served(site) as address:
        file = download(address, "en", "00_start_here", tmp_path / "first")
        assert "The course is installed." in shown(run_alone(file, colab_python()))
    assert "The course is installed." in shown(run_alone(file, colab_python(), offline=True))
    elsewhere = file.rename(tmp_path / file.name)
    with pytest.raises(AssertionError, match="RuntimeError.*could not be downloaded"):
        run_alone(elsewhere, colab_python(), offline=True)


def test_where_the_course_is_installed_a_lesson_and_its_data_need_no_site(site, tmp_path):
    notebook = json.loads((site / "en/14_benchmarks_and_judges.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] == "get-course"]
    (tmp_path / "lesson.ipynb").write_text(json.dumps(notebook), "utf-8")
    run_alone(tmp_path / "lesson.ipynb", sys.executable)
    files = sorted(path.name for path in tmp_path.rglob("*.*"))
    assert files == ["lesson.ipynb", "model_answers.csv"]


def test_an_explorer_and_a_drill_work_in_a_browser_under_ipywidgets_7(address, tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    file = download(address, "en", "04_test_set_size", folder)
    command = [colab_python(), "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    with serving(command, tmp_path) as lab:
        lab.open(file.name)
        page = lab.page
        expect(page.get_by_text("urllib.request")).to_have_count(0)  # the first cell is folded
        page.evaluate(
            """() => window.jupyterapp.shell.currentWidget.content.widgets.forEach((cell) => {
                const model = cell.model.sharedModel;
                const guessed = model.source.replace("= ...", '= "a"');
                if (model.source.includes(".predict(")) model.source = guessed;
            })"""
        )
        lab.run_all()
        page.get_by_role("button", name="Start", exact=True).click()
        assert lab.evaluate("__import__('ipywidgets').__version__") == "'7.7.1'"
        page.get_by_role("button", name="Solution", exact=True).click()
        expect(page.locator(".widget-vbox").last).to_contain_text("Reread")

        picture = page.locator("img.widget-image").first
        seen = [picture.screenshot()]
        for _ in range(3):
            before = picture.get_attribute("src")
            page.locator(".ui-slider-handle").first.press("ArrowLeft")
            expect(picture).not_to_have_attribute("src", before)
            picture.evaluate("image => image.decode()")
            seen.append(picture.screenshot())
        assert len(set(seen)) == 4


def test_the_functions_alone_install_from_the_site(address, tmp_path):
    """Into an environment that borrows Colab's libraries."""
    python = colab_python()
    subprocess.run([python, "-m", "venv", "--without-pip", tmp_path / "own"], check=True)
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    libraries = subprocess.check_output([python, "-c", where], text=True).strip()
    (own,) = tmp_path.glob("own/**/site-packages")
    (own / "colab.pth").write_text(libraries, encoding="utf-8")
    python = next(tmp_path.glob("own/[bS]*/python*"))
    pip = [python, "-m", "pip", "install", "--no-index", "--no-deps", f"{address}/{wheel_name()}"]
    subprocess.run(pip, check=True, cwd=tmp_path)
    use = "import coursekit as c; print(c.labels_needed(risk=0.02, under=0.03))"
    assert subprocess.check_output([python, "-c", use], cwd=tmp_path, text=True) == "1692\n"


def test_the_shortcuts_equal_refitting_on_the_oldest_scikit_learn():
    files = [f"tests/maths/test_{name}.py" for name in ("shortcuts", "simulation")]
    options = ["-q", "-p", "no:cacheprovider", "-o", "addopts=--import-mode=importlib"]
    command = [colab_python(), "-m", "pytest", *options, *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-3000:]
