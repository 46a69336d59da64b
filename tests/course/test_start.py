"""start.py decides when to install. Here pip is a recorder; CI runs the real one."""

import importlib.util
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.steps = []

    def create(folder, **_):
        module.steps.append("venv")
        shutil.rmtree(folder, ignore_errors=True)
        module.PYTHON.parent.mkdir(parents=True)
        module.PYTHON.touch()

    monkeypatch.setattr(module.venv, "create", create)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: module.steps.append("pip"))
    return module


def test_it_installs_once_and_again_when_the_lock_changes(start):
    start.install("course")
    start.install("course")
    assert start.steps == ["venv", "pip", "pip"]
    (start.ROOT / "requirements" / "course.txt").write_text("numpy==9", encoding="utf-8")
    start.install("course")
    assert start.steps[3:] == ["pip", "pip"]


def test_a_half_finished_install_starts_again_from_nothing(start, monkeypatch):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, command)

    start.install("course")
    with monkeypatch.context() as broken, pytest.raises(SystemExit, match="same command again"):
        broken.setattr(subprocess, "run", fail)
        start.install("test")
    start.install("course")
    assert start.steps[3:] == ["venv", "pip", "pip"]
