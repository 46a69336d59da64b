import hashlib
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.common.outline import NOTEBOOKS
from coursetools import cli
from coursetools.course import commands
from coursetools.course.assembly import using_folder
from coursetools.course.copy import RECORD, copy_course

LESSON = "en/01_empirical_risk.ipynb"
DATA = "data/table.csv"


def publish(course, name, content):
    (course / name).parent.mkdir(parents=True, exist_ok=True)
    (course / name).write_text(content, encoding="utf-8")


def copy_from(course, mine):
    with using_folder(course):
        return copy_course(mine)


def test_an_update_refreshes_untouched_lessons_and_names_the_kept_ones(tmp_path):
    course, mine = tmp_path / "course", tmp_path / "mine"
    for name in ("en/a.md", "en/b.md", "en/c.md"):
        publish(course, name, "first edition")
    copy_from(course, mine)
    publish(mine, "en/b.md", "my work")
    publish(mine, "en/c.md", "my work")
    for name in ("en/a.md", "en/b.md", "fr/d.md"):
        publish(course, name, "second edition")
    changes = copy_from(course, mine)
    assert (changes.added, changes.refreshed, changes.kept) == (
        ["fr/d.md"],
        ["en/a.md"],
        ["en/b.md"],
    )
    contents = [(mine / "en" / f"{name}.md").read_text(encoding="utf-8") for name in "abc"]
    assert contents == ["second edition", "my work", "my work"]


@given(st.lists(st.sampled_from(["edit", "update", "copy", "lose record", "damage record"])))
def test_no_sequence_of_events_loses_an_edit(tmp_path_factory, events):
    folder = tmp_path_factory.mktemp("events")
    course, mine = folder / "course", folder / "mine"
    publish(course, DATA, "first edition")
    copy_from(course, mine)
    work = None
    for step, event in enumerate([*events, "copy"]):
        if event == "edit":
            publish(mine, DATA, work := f"work {step}")
        elif event == "update":
            publish(course, DATA, f"edition {step}")
        elif event == "lose record":
            (mine / RECORD).unlink(missing_ok=True)
        elif event == "damage record":
            publish(mine, RECORD, '{"files"')
        else:
            copy_from(course, mine)
    if work or not any("record" in event for event in events):
        expected = work or (course / DATA).read_text(encoding="utf-8")
        assert (mine / DATA).read_text(encoding="utf-8") == expected


def test_a_renamed_lesson_comes_back_clean(tmp_path):
    cli.main(["new", str(tmp_path)])
    shutil.move(tmp_path / LESSON, tmp_path / "en" / "mine.ipynb")
    cli.main(["new", str(tmp_path)])
    assert (tmp_path / LESSON).read_bytes() == (tmp_path / "en" / "mine.ipynb").read_bytes()
    assert (tmp_path / "data" / "penguins.csv").exists() and not (tmp_path / "src").exists()


def test_an_untouched_copy_with_outputs_becomes_one_without(tmp_path):
    """Version 1.0.0 handed out the notebooks with their outputs, and recorded them so."""
    built = (NOTEBOOKS / LESSON).read_bytes()
    (tmp_path / "en").mkdir()
    (tmp_path / LESSON).write_bytes(built)
    record = {"format": 1, "files": {LESSON: hashlib.sha256(built).hexdigest()}}
    publish(tmp_path, RECORD, json.dumps(record))
    assert copy_course(tmp_path).refreshed == [LESSON]
    before, after = (
        json.loads(text)["cells"] for text in (built, (tmp_path / LESSON).read_bytes())
    )
    assert after[0] == before[0]  # the rest gains what a learner needs: see test_studying.py
    assert any(cell.get("outputs") for cell in before)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in after)


def test_the_originals_are_not_a_place_to_work(capsys):
    assert cli.main(["new", str(NOTEBOOKS)]) == 1
    assert "Choose another folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("--port 9000", commands.DEFAULT_FOLDER.name, ["--port", "9000"]),
        ("here --port=9000 --lang fr", "here", ["--port=9000"]),
        ("--course mine.toml here -y", "here", ["-y"]),
        ("--lang fr --no-browser here", "here", ["--no-browser"]),
        ("--allow-root here --ip 127.0.0.1", "here", ["--allow-root", "--ip", "127.0.0.1"]),
    ],
)
def test_lab_passes_other_options_to_jupyterlab(monkeypatch, words, folder, passed_on):
    seen = []
    monkeypatch.setattr(commands, "_lab", seen.append)
    cli.main(["lab", *words.split()])
    assert (seen[0].folder.name, seen[0].jupyter) == (folder, passed_on)
