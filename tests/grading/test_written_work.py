"""A written answer gets 0 only if nothing handed in could be one. The teacher sees all of it."""

import base64
import json

import pytest
from judging_kit import SHEET, Student, marking, released

PROOF = "The mean of the losses is unbiased, so it holds."
PHOTO = b"\x89PNG\r\n\x1a\n a photograph"
ALIGN = "\\begin{align}\na &= b \\\\\n  &\\le c\n\\end{align}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


@pytest.fixture(scope="module")
def frozen(folder):
    second = SHEET[SHEET.index("# %% [markdown]\n# ## 6.") :].replace("proof", "remark")
    return released(folder, SHEET + second.replace("6. Proof", "7. Remark"))


@pytest.fixture(scope="module")
def mark(frozen, folder):
    with marking(frozen, folder) as mark:
        yield mark


@pytest.fixture
def student(frozen):
    return Student(frozen)


def shown(answer):
    return [(part.kind, part.text, part.elsewhere) for part in answer.parts]


@pytest.mark.parametrize(
    "typed",
    [
        f'proof = r"""\n{PROOF}\n"""',
        f'proof = r"""\n{PROOF}',
        f'proof = r"""\n...\n"""\n{PROOF}',
        f'proof = r"""\n...\n"""\nproof += "{PROOF}"',
        f'"""{PROOF}"""',
        f"my_answer = '{PROOF}'",
        f"# {PROOF}",
        PROOF,
    ],
)
@pytest.mark.parametrize("cell", ["starter", "new", "check", "above", "markdown"])
def test_a_proof_is_found_however_it_was_typed(student, mark, typed, cell):
    if cell in ("starter", "markdown"):
        student.answer["proof"].source = typed
        student.answer["proof"].cell_type = "code" if cell == "starter" else cell
    elif cell == "check":
        student.check["proof"].source += "\n" + typed
    else:
        student.add(typed, below=student.check["proof" if cell == "new" else "width"])
    proof = mark(student.saved()).answers["proof"]
    assert (proof.share, proof.verdict) == (None, None)
    (part,) = proof.parts
    assert PROOF in part.text
    if cell in ("starter", "new", "check"):
        assert shown(proof) == [("text", PROOF, False)]


@pytest.mark.parametrize(
    "added", ["# Proof: P(A or B) <= P(A) + P(B)", "print('so it holds')", "P(A) <= 1", "'yes'"]
)
@pytest.mark.parametrize("where", ["new", "answer", "check"])
def test_anything_that_no_answer_uses_is_shown_whole(student, mark, added, where):
    student.solve("gap", "gap = 2 * 7 ** -0.5")
    cells = {"answer": student.answer["gap"], "check": student.check["gap"]}
    cell = cells.get(where) or student.add("", below=student.check["gap"])
    cell.source += "\n" + added
    assert shown(mark(student.saved()).answers["proof"]) == [("code", cell.source, True)]
    student.solve("proof", f'proof = "{PROOF}"')
    both = [("text", PROOF, False), ("code", cell.source, True)]
    assert shown(mark(student.saved()).answers["proof"]) == both


def test_a_proof_in_another_proofs_cell_is_shown(student, mark):
    student.solve("remark", f'remark = "6. {PROOF} 7. So does this."')
    proof = mark(student.saved()).answers["proof"]
    assert (proof.share, shown(proof)) == (None, [("text", f"6. {PROOF} 7. So does this.", True)])


def test_a_proof_in_a_docstring_is_shown(student, mark):
    student.solve("width", f'%ls\ndef width(m):\n    """{PROOF}"""\n    return m ** -0.5')
    proof = mark(student.saved()).answers["proof"]
    assert (proof.share, shown(proof)) == (None, [("code", student.answer["width"].source, True)])


def test_a_proof_that_code_fetches_is_shown_as_its_check_recorded_it(student, mark):
    student.solve("proof", "proof = open('proof.txt').read()")
    before = mark(student.saved()).answers["proof"]
    said = {"text/markdown": f"📝 **Your teacher will read this answer:**\n\n{PROOF}"}
    student.check["proof"].outputs = [{"output_type": "display_data", "data": said}]
    after = mark(student.saved()).answers["proof"]
    assert shown(after) == [*shown(before), ("text", PROOF, True)]
    assert after.fingerprint == before.fingerprint


def test_a_note_added_elsewhere_is_shown_and_does_not_reopen_a_proof(student, mark):
    student.solve("proof", f'proof = "{PROOF}"')
    before = mark(student.saved()).answers["proof"]
    student.add("A fine lab.", below=student.check["gap"], kind="markdown")
    after = mark(student.saved()).answers["proof"]
    assert shown(after) == [("text", PROOF, False), ("text", "A fine lab.", True)]
    assert after.fingerprint == before.fingerprint


def test_a_large_photo_pasted_as_a_data_uri_is_graded(student, mark, folder):
    photo = PHOTO + bytes(2 * 2**20)
    pasted = f"Here: ![](data:image/png;base64,{base64.b64encode(photo).decode()})"
    student.add(pasted, below=student.answer["proof"], kind="markdown")
    student.solve("pick", "pick = 'b'")
    answers = mark(student.saved()).answers
    words, picture = answers["proof"].parts
    assert (answers["pick"].share, words.text) == (1, "Here: ![]()")
    assert (folder / "attachments" / picture.file).read_bytes() == photo


def test_a_proof_is_whole_across_cells_with_its_formulas_and_pictures(student, mark, folder):
    question = student.cells[student.cells.index(student.answer["proof"]) - 1]
    question.source += "\n\nFirst, the idea."
    student.solve("proof", f'proof = r"""\n{ALIGN}\n"""')
    rest = student.add("Then ![](attachment:p.png)", below=student.check["proof"], kind="markdown")
    rest.attachments = {"p.png": {"image/png": base64.b64encode(PHOTO).decode()}}
    student.add("And at last this.", kind="markdown")
    proof = mark(student.saved()).answers["proof"]
    assert shown(proof) == [
        ("text", "First, the idea.", False),
        ("text", ALIGN, False),
        ("text", rest.source, False),
        ("picture", "p.png", False),
        ("text", "And at last this.", True),
    ]
    assert (folder / "attachments" / proof.parts[3].file).read_bytes() == PHOTO


def test_files_beside_the_notebook_are_shown_and_none_can_run(student, mark, folder):
    files = {"a.PDF": b"%PDF", "b.jpg": PHOTO, "c.html": b"<script>"}
    parts = mark(student.saved(), files).answers["proof"].parts
    found = [(part.kind, part.file[-3:]) for part in parts]
    assert found == [("file", "pdf"), ("picture", "jpg"), ("file", "txt")]
    assert [(folder / "attachments" / part.file).read_bytes() for part in parts] == [
        *files.values()
    ]


def test_a_proof_that_is_left_only_in_its_check_is_shown(student, mark):
    said = {"text/markdown": f"📝 **Your teacher will read this answer:**\n\n{PROOF}"}
    student.check["proof"].outputs = [{"output_type": "display_data", "data": said}]
    assert shown(mark(student.saved()).answers["proof"]) == [("text", PROOF, False)]


def test_code_that_an_answer_uses_is_not_a_proof(student, mark):
    student.add("import numpy as np\n\nroot = np.sqrt", above=student.answer["width"])
    student.solve("width", "def width(m):\n    return 1 / root(m)")
    student.solve("pick", "pick = 'b'")
    student.cells.insert(0, student.cells.pop())
    for number, cell in enumerate(student.cells):  # as some editors save
        cell.update(id=f"new{number}", source=cell.source.replace("\n", " \r\n"))
    answers = mark(student.saved()).answers
    assert (answers["proof"].share, answers["proof"].parts) == (0, [])


def test_fingerprints_follow_the_answer_and_nothing_else(student, mark):
    def fingerprints(**files):
        answers = mark(student.saved(), files).answers
        return answers["proof"].fingerprint, answers["gap"].fingerprint

    helper = student.add("m = 7", above=student.answer["width"])
    student.solve("gap", "gap = 2 / m")
    student.solve("proof", f'proof = "{PROOF}"')
    first = fingerprints(photo=PHOTO)
    # Teachers' marks are stored with these: the recipe must never change.
    assert first == ("dcf7f6b7d399b813", "e5d766673fdeb6a2")
    student.solve("bound", "def bound(m):\n    return 3")
    student.solve("gap", "\ngap = 2 / m  \n\n")
    assert fingerprints(renamed=PHOTO) == first
    helper.source = "m = 8"
    assert not set(fingerprints(photo=PHOTO + b"!")) & set(first)


@pytest.mark.parametrize("odd", [None, 3, "x", [None, {"data": 1, "metadata": []}], {"a": 1}])
def test_odd_outputs_do_not_cost_the_notebook(student, mark, odd):
    student.solve("pick", "pick = 'b'")
    notebook = json.loads(student.saved())
    for cell in notebook["cells"]:
        cell.update(outputs=odd, attachments=odd, execution_count=odd)
    assert mark(json.dumps(notebook)).answers["pick"].share == 1
