import shutil

import pytest

from coursekit.common.sources import NOTEBOOKS
from coursetools.course import build


def test_a_notebook_is_built_again_unless_it_was_edited_by_hand(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "NOTEBOOKS", tmp_path)
    shutil.copytree(NOTEBOOKS / "en", tmp_path / "en")
    build.build_glossary("en")  # over the committed one
    notebook = build.build_glossary("en")
    edited = notebook.read_bytes().replace(b"Hoeffding", b"My own note", 1)
    notebook.write_bytes(edited)
    with pytest.raises(ValueError, match="glossary.ipynb was edited"):
        build.build_glossary("en")
    assert notebook.read_bytes() == edited
