"""The docs' links lead somewhere, and their Python examples run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("tables", "own-data", "intervals", "speed")),
]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


# The example of docs/sheets.md is the sheet that tests/grading uses.
@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_print_what_their_comments_say(name, tmp_path):
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"))
    assert blocks
    for code in blocks:
        if "distributed" in code:
            pytest.importorskip("distributed", reason="needs the `cluster` extra")
        (example := tmp_path / "example.py").write_text(code, encoding="utf-8")
        printed = subprocess.check_output(
            [sys.executable, "-X", "utf8", example], cwd=ROOT, encoding="utf-8"
        )
        promised = re.findall(r"(?m)^print.*  # (.*)", code)
        assert printed.splitlines()[: len(promised)] == promised
