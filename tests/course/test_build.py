import shutil

import pytest

from coursekit.common.outline import CHOSEN, NOTEBOOKS
from coursetools.course import build


def test_a_notebook_is_built_again_unless_it_was_edited_by_hand(tmp_path, monkeypatch):
    monkeypatch.setenv(CHOSEN, str(tmp_path))
    for part in ("en", "src"):
        shutil.copytree(NOTEBOOKS / part, tmp_path / part)
    build.build_glossary("en")  # over the committed one
    notebook = build.build_glossary("en")
    edited = notebook.read_bytes().replace(b"Hoeffding", b"My own note", 1)
    notebook.write_bytes(edited)
    with pytest.raises(ValueError, match="glossary.ipynb was edited"):
        build.build_glossary("en")
    assert notebook.read_bytes() == edited


def test_building_settles_a_merge_conflict_in_a_notebook_but_not_in_a_source(tmp_path, monkeypatch):
    monkeypatch.setenv(CHOSEN, str(tmp_path))
    shutil.copytree(NOTEBOOKS / "src", tmp_path / "src")
    notebook = build.build_glossary("en")
    clean = notebook.read_bytes()
    markers = b'<<<<<<< HEAD\n "built": "1"\n=======\n "built": "2"\n>>>>>>> theirs\n'
    notebook.write_bytes(clean.replace(b"\n", b"\n" + markers, 1))
    assert build.build_glossary("en").read_bytes() == clean
    source = tmp_path / "src/revision.py"
    source.write_bytes(source.read_bytes() + markers)
    with pytest.raises(ValueError, match="revision.py holds the markers of a merge conflict"):
        build.build(source, "en")
