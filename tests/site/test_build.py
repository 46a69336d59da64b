"""The command: what it refuses, what it keeps, and what it does without."""

import hashlib
import shutil
import sys
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from website import served, visit

from coursetools import cache
from coursetools.cli import main
from coursetools.course.bundle import write_bundle
from coursetools.site import packages


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_learners_folder_is_refused_whole(tmp_path, capsys):
    assert main(["new", str(tmp_path)]) == 0
    (tmp_path / "en/03_hoeffding.ipynb").write_text("my work", encoding="utf-8")
    before = contents(tmp_path)
    assert main(["site", str(tmp_path)]) == 1
    assert "03_hoeffding.ipynb" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_with_no_package_a_second_build_computes_nothing_and_the_site_says_what_it_lacks(
    site, page, tmp_path, monkeypatch, capsys
):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "CNAME").write_text("mine", encoding="utf-8")
    monkeypatch.setattr(cache, "_run_in_subprocess", lambda *_: pytest.fail("computed again"))
    monkeypatch.setattr(packages, "cache_folder", lambda: tmp_path / "empty")
    monkeypatch.setattr(packages, "NPM", ["no-such-program"])
    monkeypatch.setattr(packages, "PIP", ["no-such-program"])
    assert main(["site", str(folder)]) == 1
    assert "Do not publish it" in capsys.readouterr().err
    assert main(["site", str(folder), "--without-python"]) == 0
    assert "Built without pyodide" in capsys.readouterr().out
    assert (folder / "CNAME").exists() and not list(folder.rglob("*.wasm"))
    with served(folder) as address:
        visit(page, f"{address}/en/03_hoeffding.html")
        expect(page.locator("[data-name=upper_bound] .limit")).to_contain_text("without Python")
        visit(page, f"{address}/en/your_own_numbers.html")
        expect(page.locator("[name=columns] .problem")).to_contain_text("without Python")
        page.goto(f"{address}/en/search.html?q=hoeffding")
        expect(page.locator("#results article").first).to_be_visible()


def test_a_package_that_does_not_match_its_hash_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSEKIT_CACHE", str(tmp_path))
    download = "open('numpy.whl', 'wb').write(b'a wheel')"
    monkeypatch.setattr(packages, "PIP", [sys.executable, "-c", download])
    assert packages.NUMPY.files() == {}
    expected = replace(packages.NUMPY, sha256=hashlib.sha256(b"a wheel").hexdigest())
    assert list(expected.files().values()) == [b"a wheel"]


def test_the_students_edition_holds_every_template(tmp_path):
    write_bundle(tmp_path / "course.zip")
    templates = {
        file.relative_to(cache.ROOT).as_posix() for file in cache.ROOT.glob("coursetools/**/*.html")
    }
    with zipfile.ZipFile(tmp_path / "course.zip") as bundle:
        assert templates and templates <= set(bundle.namelist())


def test_work_is_done_again_when_a_file_that_it_read_changes(tmp_path, monkeypatch):
    copy = tmp_path / "course"
    for package in ("coursekit", "coursetools"):
        shutil.copytree(cache.ROOT / package, copy / package)
    (copy / "coursetools/trial.py").write_text(
        "from uuid import uuid4\nfrom coursekit.common.language import text\n"
        "from coursetools.templating import document\n"
        "def task(given): return [given, text('common.risk'), document('', ''), uuid4().hex]\n",
        encoding="utf-8",
    )
    monkeypatch.setenv("COURSEKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "ROOT", copy)
    task = SimpleNamespace(__module__="coursetools.trial", __name__="task")

    def after_editing(name):
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write("# edited\n")
        return cache.computed(task, "lesson", 1)

    first = cache.computed(task, "lesson", 1)
    assert first[:2] == [1, "true risk"]
    assert after_editing("coursekit/figures/hoeffding.py") == first
    second = after_editing("coursekit/catalogue/common.toml")
    third = after_editing("coursekit/common/language.py")
    assert first != second != third != after_editing("coursetools/templates/document.html")
    assert cache.computed(task, "lesson", 2)[0] == 2
