"""Write the lock files and environment.yml from pyproject.toml. Needs uv on PATH.

Options go to uv: `--upgrade` moves the locks to the newest versions.
"""

import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
NOT_ON_CONDA_FORGE = ("math-core",)  # pip brings them, with the course itself
CONDA_NAMES = {"matplotlib": "matplotlib-base"}  # the other one pulls in Qt


def conda_environment() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [
        "# Written by requirements/update.py, from pyproject.toml.",
        f"name: {project['name']}",
        "channels:",
        "  - conda-forge",
        "  - nodefaults",
        "dependencies:",
        f"  - python{project['requires-python']}",
    ]
    for name, bound in (requirement.split(">=") for requirement in project["dependencies"]):
        if name not in NOT_ON_CONDA_FORGE:
            lines.append(f"  - {CONDA_NAMES.get(name, name)}>={bound}")
    return "\n".join([*lines, "  - pip", "  - pip:", "      - --editable .[test]", ""])


def lock(name: str, *options: str) -> None:
    command = "uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate"
    command += f" --quiet --output-file requirements/{name}.txt --extra build"
    header = ["--custom-compile-command", "python requirements/update.py"]
    subprocess.run([*command.split(), *header, *options, *sys.argv[1:]], cwd=ROOT, check=True)


if __name__ == "__main__":
    lock("test", "--extra=test", "--extra=lint", "--extra=cluster")
    lock("course", "--constraints=requirements/test.txt")
    (ROOT / "environment.yml").write_text(conda_environment(), encoding="utf-8", newline="\n")
