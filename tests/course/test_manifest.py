"""No command overwrites a file that it did not write, or that the user changed."""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.common.files import write_whole
from coursekit.common.language import speaking
from coursetools import manifest
from coursetools.manifest import Manifest


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("[!.]*")}


def test_a_refusal_names_the_file_and_writes_nothing(tmp_path):
    Manifest(tmp_path, ".other.json").write({"a": "another command's"})
    with pytest.raises(ValueError, match=r"Nothing was written.*\n  a$"):
        Manifest(tmp_path, ".ours.json").write_all({"b": "ours", "a": "ours"})
    assert contents(tmp_path) == {"a": "another command's"}
    Manifest(tmp_path, ".ours.json", adopt=["a", "b"]).write_all({"b": "ours", "a": "ours"})
    assert contents(tmp_path) == {"a": "ours", "b": "ours"}


def test_a_run_cut_short_still_knows_its_files(tmp_path, monkeypatch):
    def stop_at_b(path, content):
        if path.name == "b":
            raise KeyboardInterrupt
        write_whole(path, content)

    Manifest(tmp_path, ".r").write_all({"a": "1", "b": "1"})
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(manifest, "write_whole", stop_at_b)
        Manifest(tmp_path, ".r").write_all({"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "2", "b": "1"}
    Manifest(tmp_path, ".r").write_all({"a": "3", "b": "3"})
    assert contents(tmp_path) == {"a": "3", "b": "3"}


NAMES = st.sampled_from("abc")
EVENTS = st.tuples(st.sampled_from(["edit", "write", "prune", "remove"]), st.sets(NAMES))


@given(st.lists(EVENTS, max_size=8))
def test_the_users_files_stay_and_ours_follow(tmp_path_factory, events):
    folder, mine, ours = tmp_path_factory.mktemp("events"), {}, {}
    for step, (event, names) in enumerate(events):
        files = dict.fromkeys(names, f"{event} {step}")
        if event == "edit":
            mine |= files
            for name in names:
                write_whole(folder / name, files[name])
        elif event == "remove":
            for name in names:
                Manifest(folder, ".r").remove(name)
                ours.pop(name, None)
        else:
            Manifest(folder, ".r").write(files, prune=event == "prune")
            ours = files if event == "prune" else ours | files
        assert contents(folder) == ours | mine


@pytest.mark.parametrize(("lang", "advice"), [("en", "close it"), ("fr", "fermez-le")])
def test_a_file_open_on_windows_must_be_closed(tmp_path, monkeypatch, lang, advice):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    write_whole(tmp_path / "grades.csv", "old")
    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", refuse)
    with (tmp_path / "grades.csv").open(), speaking(lang), pytest.raises(OSError, match=advice):
        write_whole(tmp_path / "grades.csv", "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
