"""What the feedback and the teacher's pages show."""

import base64
import json
import re
import zipfile

import pytest
from grading_kit import (
    PROOF,
    edited,
    feedback,
    graded,
    hand_in,
    solved,
    statuses,
)

from coursekit.common.language import entries
from coursetools.grading.mark.notes import KINDS
from coursetools.markup import text_with_formulas


def test_a_written_answer_is_found_in_prose_too(quiz, tmp_path):
    notebook = edited(solved(quiz, {}), after=["By linearity of $E$."], kind="markdown")
    rows = graded(hand_in(tmp_path / "in", {"a.ipynb": notebook}), quiz, tmp_path / "out")
    assert "to_mark" in statuses(rows["a"])
    page = (tmp_path / "out" / "written.html").read_text("utf-8")
    assert re.search("By linearity of <span[^>]*><math><mi>E</mi>", page) and "<mi>R</mi>" in page
    assert "Show that the test error" in page
    assert "linearity" not in feedback(tmp_path / "out", rows["a"])


@pytest.mark.parametrize(
    "formula",
    [
        "$a$",
        "$$a$$",
        r"\(a\)",
        r"\[a\]",
        "\\begin{align}\na &= b \\label{first} \\\\[2pt]\n&= c\n\\end{align}",
        r"$$\begin{split} a &= b \end{split}$$",
        r"\begin{eqnarray*} a &\le& b \end{eqnarray*}",
    ],
)
def test_a_formula_is_drawn_however_it_is_delimited(formula):
    html = text_with_formulas(f"So 2*x*y, {formula} <done>")
    assert html.count("<math") == 1 and "<mi>a</mi>" in html
    assert re.sub("(?s)<span.*</span>", "…", html) == "So 2*x*y, … &lt;done&gt;"


@pytest.mark.parametrize(
    "typed", [r"$\unknown{a}$", "$" + "{" * 20_000 + "}" * 20_000 + "$"], ids=len
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(typed):
    assert f"<code>{typed}</code>" in text_with_formulas(typed)


def test_a_pasted_picture_and_a_file_beside_the_notebook_are_shown(quiz, tmp_path):
    notebook = json.loads(solved(quiz, PROOF))
    pasted = {"a.png": {"image/png": base64.b64encode(b"a photo").decode()}}
    cell = {"cell_type": "markdown", "source": "![](attachment:a.png)", "attachments": pasted}
    notebook["cells"].append(cell)
    files = {"a/q.ipynb": json.dumps(notebook), "a/b&c.pdf": "a proof"}
    graded(hand_in(tmp_path / "in", files), quiz, tmp_path / "out")
    page = (tmp_path / "out" / "written.html").read_text("utf-8")
    links = re.findall(r'(?:<img src|class="file" href)="(.*?)"', page)
    assert {(tmp_path / "out" / link).read_bytes() for link in links} == {b"a photo", b"a proof"}
    assert "b&amp;c.pdf" in page and "attachment:" not in page


def test_names_and_answers_stay_text(quiz, tmp_path):
    names = ["=1+1", "@SUM(A1)", "-2+3", "a;=1+1", "<img src=x>"]
    notebook = edited(solved(quiz, PROOF), before=["<b>bold</b>"])
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in names:
            archive.writestr(f"{name}/quiz.ipynb", notebook)
    for _ in range(2):
        rows = graded(tmp_path / "in.zip", quiz, tmp_path / "out")
        assert set(rows) == {"'=1+1", "'@SUM(A1)", "'-2+3", "a;'=1+1", "<img src=x>"}
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html"))
    for markup in ("img src=x", "script", "b"):
        assert f"<{markup}>" not in pages and f"&lt;{markup}&gt;" in pages


def test_the_summary_puts_the_commonest_mistake_first(quiz, tmp_path):
    accuracy = {"error_rate": "def error_rate(y, p): return np.mean(y == p)"}
    training = {"honest_error": "honest_error = 'a'"}
    notebooks = {"a.ipynb": solved(quiz, accuracy | training), "b.ipynb": solved(quiz, training)}
    graded(hand_in(tmp_path / "in", notebooks), quiz, tmp_path / "out")
    page = (tmp_path / "out" / "summary.html").read_text("utf-8")
    assert page.index("<td>2</td><td><code>honest_error") < page.index("<td>1</td><td><code>error_")


def test_every_kind_of_note_has_its_words_and_its_advice():
    kinds = {kind for kinds in KINDS.values() for kind in kinds}
    assert entries("notes").keys() == {*kinds, *(f"{k}_advice" for k in kinds), "follow_through"}
