"""Part marks, follow-through, and the evidence for a dispute."""

import json
from dataclasses import asdict, replace

import pytest
from judging_kit import SHEET, marking, released, shares

from coursekit.grading import storage
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.release.handout import handout
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import COMMON, load_release
from coursetools.grading.run import jobs

SLIP = "def width(size, power=1):\n    return 1 / size ** power"
BUILT_ON_IT = {
    "bound": "import numpy as np\ndef bound(m):\n    return 3 + width(size=np.array([m, 1]))[0]",
    "gap": "gap = 2 * width(7)",
    "twice": "twice = 2 * gap",
}


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    return released(tmp_path_factory.mktemp("sheet"))


@pytest.fixture
def answered(frozen, tmp_path):
    with marking(frozen, tmp_path) as mark:
        yield lambda **answers: mark(handout(frozen, COMMON, answers))


def proposed(result):
    found = {name: answer.proposal for name, answer in result.answers.items() if answer.proposal}
    return {name: (one.verdict.share, one.follows) for name, one in found.items()}


def test_follow_through_is_proposed_and_never_awarded(answered):
    result = answered(width=SLIP, **BUILT_ON_IT)
    assert shares(result) == [0.5, None, None, None, 0]
    assert proposed(result) == dict.fromkeys(BUILT_ON_IT, (1, ["width"]))
    assert [result.answers[name].verdict.share for name in BUILT_ON_IT] == [0, 0, 0]


def test_a_second_error_costs_too_and_a_wrong_value_can_be_built_on(answered):
    result = answered(width=SLIP, gap="gap = 3 * width(7)", twice="twice = 2 * gap")
    assert shares(result) == [0.5, 0, 0, None, 0]
    assert proposed(result) == {"twice": (1, ["width", "gap"])}


def test_a_search_that_never_ends_because_of_a_wrong_answer_is_followed_through(frozen, tmp_path):
    search = "def bound(m):\n    while width(m) > 1:\n        pass\n    return 3 + width(m)"
    answers = {"width": "def width(m):\n    return m", "bound": search}
    with marking(frozen, tmp_path, time_limit=0.5) as mark:
        assert proposed(mark(handout(frozen, COMMON, answers))) == {"bound": (1, ["width"])}


def test_a_blank_is_not_followed_through(answered):
    assert shares(answered(**BUILT_ON_IT)) == [0] * 5


def test_an_answer_that_makes_up_for_a_wrong_one_keeps_its_points(answered):
    result = answered(width=SLIP, gap="gap = 2 * width(7) ** 0.5")
    assert shares(result) == [0.5, 0, 1, 0, 0]


def test_a_choice_gets_one_guess(answered):
    zero = "def width(m):\n    return 0"
    assert shares(answered(width=zero, pick="pick = 'a' if width(100) == 0 else 'b'")) == [0] * 5


def test_a_truth_value_gets_one_guess(tmp_path):
    frozen = released(tmp_path, SHEET.replace("return 2 / math.sqrt(7)", "return True"))
    answers = {"width": "def width(m):\n    return 0", "gap": "gap = width(100) != 0"}
    with marking(frozen, tmp_path) as mark:
        assert shares(mark(handout(frozen, COMMON, answers))) == [0] * 5


def test_answers_that_lean_on_each_other_earn_nothing(answered):
    """Each gives a result, and each would be right if the other were."""
    guarded = """
def {name}(m, calls=[]):
    if calls:
        return 0
    calls.append(m)
    result = {formula}
    calls.clear()
    return result
"""
    width = guarded.format(name="width", formula="bound(m) - 3")
    bound = guarded.format(name="bound", formula="width(m) + 3")
    assert shares(answered(width=width, bound=bound)) == [0] * 5


def test_no_process_gets_the_key_of_a_question_that_it_answers(answered, frozen, monkeypatch):
    sent, run_notebook = [], jobs.run_notebook
    monkeypatch.setattr(jobs, "run_notebook", lambda *a: sent.append(a[1]) or run_notebook(*a))
    answered(width=SLIP, **BUILT_ON_IT)
    paper = frozen.paper(COMMON)
    assert any(job["solutions"] for job in sent)
    for job in sent:
        for name in job["questions"].keys() - {"pick"}:
            assert json.dumps(paper.solutions[name])[1:-1] not in storage.dumps(job)
            assert repr(paper.draws[name].key.expected[-1]) not in storage.dumps(job)


def test_a_release_of_1_0_keeps_its_rules(frozen, tmp_path):
    common = {name: replace(variant, solution="") for name, variant in frozen.common.items()}
    with marking(replace(frozen, common=common, all_or_nothing=True), tmp_path) as mark:
        result = mark(handout(frozen, COMMON, BUILT_ON_IT | {"width": SLIP}))
    assert shares(result)[1:] == [0, 0, 0, 0]


def test_a_wrong_margin_reused_through_lab_2_is_followed_through(tmp_path):
    release("lab2", tmp_path, lang="en")
    lab = load_release(tmp_path)
    paper = lab.paper(COMMON)
    m, limit, confidence = paper.draws["mistakes_allowed"].cases[0]
    answers = paper.solutions | {
        "epsilon_for": "def epsilon_for(m, d):\n    return np.sqrt(np.log(3 / d) / m)",
        "mistakes_allowed": f"mistakes_allowed = int({m} * ({limit} - epsilon_for({m}, 1 - {confidence})))",  # noqa: E501
        "writer_bound": "def writer_bound(losses, writer, delta):\n"
        "    scores = [losses[writer == one].mean() for one in set(writer)]\n"
        "    return np.mean(scores) + epsilon_for(len(scores), delta)",
    }
    with marking(lab, tmp_path) as mark:
        result = mark(handout(lab, COMMON, answers))
    found, followers = result.answers, ["mistakes_allowed", "writer_bound"]
    assert {name for name in paper.draws if found[name].share != 1} == {"epsilon_for", *followers}
    assert proposed(result) == dict.fromkeys(followers, (1, ["epsilon_for"]))


def test_the_evidence_has_the_failing_case_and_the_verdict_has_none(answered, frozen):
    result = answered(
        width="def half(x):\n    return x / 2\ndef width(m):\n    return half(1)",
        bound="def bound(m):\n    assert m == 4, f'not {m}'\n    return 3.5",
        gap="gap = unknown",
    )
    width, bound, gap = (result.answers[name] for name in ("width", "bound", "gap"))
    (m,), (other,) = (frozen.paper(COMMON).draws[name].cases[1] for name in ("width", "bound"))
    assert (width.evidence.case, width.evidence.returned) == (f"width({m})", "0.5")
    assert float(width.evidence.expected) == pytest.approx(m**-0.5)
    assert "def half" in width.evidence.code and "bound" not in width.evidence.code
    assert bound.evidence.error == f"AssertionError: not {other}"
    assert bound.verdict.detail == "AssertionError"
    assert "'unknown' is not defined" in gap.evidence.error
    assert Answer.read(json.loads(json.dumps(asdict(bound)))) == bound


def test_answers_that_fail_in_the_same_way_share_a_signature(answered):
    ways = ["return 2 / m", "return 1 / (m / 2)", "return 3 / m", "return m.x", "return m ** -0.5"]
    found = [answered(width=f"def width(m):\n    {way}").answers["width"].signature for way in ways]
    assert found[0] == found[1] and len(set(found)) == 4 and found[-1] == ""


def test_one_fault_on_different_numbers_has_one_signature(tmp_path):
    personal = SHEET.replace(
        "@value()\ndef gap():\n    return 2 / math.sqrt(7)",
        '@value(givens=lambda rng: {"m": rng.integers(10, 9000)})\ndef gap(m):\n    return m**0.5',
    )
    released(tmp_path, personal)
    (tmp_path / "class.csv").write_text("id\nana\nbo\n", encoding="utf-8")
    release(str(tmp_path / "small.py"), tmp_path / "class", tmp_path / "class.csv")
    frozen, found = load_release(tmp_path / "class"), []
    with marking(frozen, tmp_path) as mark:
        for student in ("ana", "bo"):
            (m,) = frozen.paper(student).draws["gap"].cases[0]
            found.append(mark(handout(frozen, student, {"gap": f"gap = 3 * {m} ** 0.5"})))
            assert found[-1].answers["gap"].evidence.numbers == f"m = {m}"
    assert found[0].answers["gap"].signature == found[1].answers["gap"].signature != ""
