"""The marking desk: in Chromium for the whole of it, and through its buttons for each rule."""

import json
import re
import urllib.error
import urllib.request
import zipfile

import pytest
from browser import chromium_page
from desk_kit import press, serving
from grading_kit import (
    CHOICE,
    PROOF,
    RATE,
    Teacher,
    Window,
    feedback,
    graded,
    hand_in,
    proof,
    solved,
    statuses,
    uploaded,
)
from playwright.sync_api import expect

from coursekit.common.language import speaking
from coursetools.cli import main
from coursetools.grading.desk.server import DeskApp, serve
from coursetools.grading.release.record import load_release

ACCURACY = {"error_rate": "def error_rate(y, p):\n    return np.mean(y == p)"}


@pytest.fixture
def run(moodle_class):
    return moodle_class


def held(quiz, answers):
    """The right function, in a cell that was turned into Markdown."""
    notebook = json.loads(solved(quiz, answers | RATE))
    for cell in notebook["cells"]:
        if "".join(cell["source"]) == RATE["error_rate"]:
            cell["cell_type"] = "markdown"
    return json.dumps(notebook)


def test_a_class_is_marked_by_keyboard_and_all_agrees_after_a_restart(quiz, run, out, tmp_path):
    script = "<img src=x onerror=\"document.title='run'\"> $a<b$"
    work = {who: CHOICE | proof(f"Proof {who}. {script}") for who in range(30)}
    run(work | {7: held(quiz, work[7])})
    # By participant: the keys, and the points once the first item is worth 0.5 and not 1.
    ways = [(["a"], 1.5), (["1"], 0.5), (["a", "1", "3"], 1), (["0"], 0)]
    expected = {who: 1 + ways[who % 4][1] + 2 * (who == 7) for who in work}
    with chromium_page() as page:
        with serving(out, tmp_path) as address:
            page.goto(address)
            expect(page.locator("article")).to_contain_text("Held for you")
            press(page, "a", "Enter", "c", "'Say why, in $2$ lines <b>", "Enter", "3")
            for done in range(30):
                assert "Zed" not in page.content()
                who = int(re.search(r"Proof (\d+)\. <img", page.inner_text(".work"))[1])
                keys = [*ways[who % 4][0], *["Enter"] * (done < 29)]
                assert len(keys) <= 4
                press(page, *keys)
            press(page, "p", "'1,75", "Enter")
            expect(page.locator(".score")).to_have_text("1.75 / 2")
            press(page, "ArrowLeft", "u", "e", "'0,5", "Enter", "n")
            expect(page.locator("article h2")).to_contain_text(f"Zed{who} ")
            expect(page.locator("header")).to_contain_text("30 of 30. Nothing is left to mark")
            assert page.title() != "run"
        with serving(out, tmp_path) as address:
            page.goto(address)
            expect(page.locator("header")).to_contain_text("30 of 30")
            root, _, token = address.partition("desk/")
            for path in ("desk/", "desk/attachments/a.png"):
                with urllib.request.urlopen(root + path) as answer:
                    assert "/login" in answer.url
            assert page.request.get(f"{root}api/kernels{token}").status == 404

        rows = dict(enumerate(Window(out).rows[f"Zed{who} ({who})"] for who in expected))
        assert {who: float(row["total"]) for who, row in rows.items()} == expected == uploaded(out)
        with zipfile.ZipFile(out / "feedback.zip") as archive:
            for who, row in rows.items():
                sent = archive.read(f"Participant_{who}_assignsubmission_file_/feedback.html")
                assert sent.decode() == feedback(out, row)
                assert f"Total: {row['total']} /" in sent.decode()
                assert (b"Missing:</b> linearity of" in sent) == (who % 4 == 2)
                assert (b"lines &lt;b&gt;" in sent) == (who % 4 == 2)
        page.set_viewport_size({"width": 320, "height": 640})
        page.goto((out / rows[2]["feedback"]).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert {row["status"] for row in run({}).values()} == {"ok"} and uploaded(out) == expected


def test_what_needs_a_decision_comes_first(quiz, run, out):
    run(
        {1: PROOF, 2: PROOF, 3: CHOICE, 4: held(quiz, CHOICE | proof("Mine.")), 6: {}},
        absent=[5],
        late=[3],
    )
    Window(out).enter({"Zed2 (2)": {"unbiased_proof": "1,5"}})
    run({2: proof("Another.")})
    teacher = Teacher(out)
    for about, key in [
        ("Held for you", "0"),
        ("changed since it was given 1.5", "k"),
        ("came back untouched", "k"),
        ("Handed in late", "l"),
        ("Nothing was handed in", "0"),
        ("The question", "a"),
        ("The question", "a"),
    ]:
        assert about in teacher.sees() and "Zed" not in str(teacher.page)
        teacher.press(key, "Enter", points="0,25")
    assert uploaded(out) == {1: 2, 2: 1.5, 3: 0.75, 4: 3, 5: 0, 6: 0}
    assert "Handed in late: −0.25" in feedback(out, Window(out).rows["Zed3 (3)"])
    run({3: CHOICE | RATE}, late=[3])  # the penalty was about another submission
    assert 3 not in uploaded(out)
    Teacher(out).press("k")
    assert uploaded(out)[3] == 2.75
    Teacher(out).press(*"u" * 8)
    assert list(uploaded(out)) == [3]


def test_answers_that_failed_alike_are_marked_once_and_a_dispute_has_the_facts(run, out):
    run({1: ACCURACY, 2: ACCURACY, 3: ACCURACY, 4: RATE})
    teacher = Teacher(out).open("Error rate")
    assert re.search(
        r"3 answers failed.*y == p.*Case error_rate\(.*Came back.*Expected", teacher.sees()
    )
    teacher.press("e", **{"points:": "0,5", "text:": "Right idea"}).press("1")
    teacher.press("c", comment="See $1 - x$").press("n", "m", "s", "p", points="1")
    apart = int(re.search(r"Zed(\d)", teacher.sees())[1])
    assert uploaded(out) == {1: 0.5, 2: 0.5, 3: 0.5, 4: 2} | {apart: 1}
    page = feedback(out, Window(out).rows["Zed1 (1)"])
    assert "Right idea" in page and "<mi>x</mi>" in page and "array" not in page
    item, _, _, _, comment = (field["name"] for field in teacher.page.select(".grid input"))
    teacher.press("e", **{item: "1,5", comment: "Reworded"})
    assert uploaded(out) == {1: 1.5, 2: 1.5, 3: 1.5, 4: 2} | {apart: 1}
    assert "Reworded" in feedback(out, Window(out).rows["Zed1 (1)"])
    teacher.press("/", student="zed4").press("ArrowRight")
    assert "y != predictions" in teacher.sees().replace("! =", "!=")
    assert "Several students match" in teacher.press("/", student="zed").sees("footer")
    assert "not a number from 0 to 2" in teacher.press("p", points="3").sees("footer")


def test_the_desk_a_spreadsheet_and_the_grader_work_at_once(run, out):
    run({1: proof("First.")})
    teacher, window = Teacher(out), Window(out)
    run({1: proof("Second.")})
    assert "nothing was saved" in teacher.press("a").sees("footer") and not uploaded(out)
    assert "Second." in teacher.sees()
    teacher.press("1")
    window.enter({"Zed1 (1)": {"honest_error": "1"}})
    assert uploaded(out) == {1: 2}
    window = Window(out, in_place=True)
    window.save({"Zed1 (1)": {"unbiased_proof": "0,5"}})
    teacher.press("c", comment="Good")
    assert "--import" in teacher.press("n").sees("#trouble") and not (out / "upload.csv").exists()
    window.path.unlink()
    teacher.session.catch_up()
    assert uploaded(out) == {1: 2} and not teacher.session.trouble


def test_a_key_does_not_replace_a_mark_that_another_desk_gave_meanwhile(run, out):
    run({1: PROOF})
    first, second = Teacher(out), Teacher(out, "second")
    first.press("a")
    assert "nothing was saved" in second.press("0").sees("footer") and uploaded(out) == {1: 2}


def test_follow_through_is_proposed_once_for_each_question(quiz, run, out):
    m, rate = load_release(quiz).paper("").draws["right_count"].cases[0]
    errors = f"error_rate(np.arange(100) < {round(100 * rate)}, np.zeros(100))"
    built_on_it = {"right_count": f"right_count = round({m} * (1 - {errors}))"}
    zero = {"error_rate": "def error_rate(y, p):\n    return 0.0"}
    rows = run({1: ACCURACY | built_on_it, 2: zero | built_on_it, 3: RATE | built_on_it})
    assert [statuses(row) for row in rows.values()] == [["held"], ["held"], ["ok"]]
    assert uploaded(out) == {3: 3}
    teacher = Teacher(out)
    assert "2 answers build on an earlier mistake" in teacher.sees()
    teacher.press("k")
    assert uploaded(out) == {1: 0, 2: 0, 3: 3}
    teacher.press("u", "y")
    assert uploaded(out) == {1: 1, 2: 1, 3: 3}
    assert "builds on your <code>error_rate" in feedback(out, rows["Zed1 (1)"])


def test_the_desk_asks_for_its_own_token_whatever_jupyters_config(run, out, tmp_path):
    run({1: PROOF})
    wide_open = "c.ServerApp.token = c.IdentityProvider.token = ''\nc.ServerApp.base_url = '/a/'\n"
    names = ("jupyter_config", "jupyter_server_config", "jupyter_coursekit_desk_config")
    hand_in(tmp_path / "CONFIG", {f"{name}.py": wide_open for name in names})
    with serving(out, tmp_path) as address:
        without_token, _, token = address.partition("?")
        assert token and without_token.endswith("/desk/") and "/a/" not in address
        with urllib.request.urlopen(without_token) as answer:
            assert "/login" in answer.url


def test_the_desk_may_speak_another_language_than_the_results(run, out):
    run({1: PROOF})
    with speaking("fr"):
        assert "Correction : L’enseignant" in Teacher(out).press("1").sees("aside")
    assert "Marked by your teacher" in feedback(out, Window(out).rows["Zed1 (1)"])


def test_the_last_mark_reaches_the_upload_however_the_server_stops(run, out, monkeypatch):
    def mark_then_stop(argv):
        monkeypatch.setattr(teacher.session, "catch_up", lambda: None)  # before the next tick
        teacher.press("a")
        monkeypatch.undo()
        raise KeyboardInterrupt

    run({1: PROOF})
    teacher = Teacher(out)
    monkeypatch.setattr(DeskApp, "launch_instance", mark_then_stop)
    with pytest.raises(KeyboardInterrupt):
        serve(teacher.session, None, opens_browser=False)
    assert uploaded(out) == {1: 2}


def test_a_partner_left_ungraded_has_no_row_once_the_pair_is_declared(run, quiz, out, tmp_path):
    run({1: RATE}, absent=[2])
    Teacher(out).press("k")
    hand_in(tmp_path, {"pairs.csv": "name,team\nZed1,a\nZed2,a\n"})
    rows = graded(
        tmp_path / "in", quiz, out, worksheet=tmp_path / "w.csv", teams=tmp_path / "pairs.csv"
    )
    assert list(rows) == ["Zed1 (1)"] and uploaded(out) == {1: 2, 2: 2}


def test_work_sent_by_email_is_uploaded_or_the_desk_says_that_it_is_not(run, quiz, out, tmp_path):
    run({1: RATE}, absent=[2])
    sent = solved(quiz, PROOF)
    hand_in(tmp_path / "in", {"Zed2 (2)/q.ipynb": sent, "Stranger (1)/q.ipynb": sent})
    run({})
    teacher = Teacher(out)
    assert "leaves somebody out" not in teacher.sees("header")
    assert "The worksheet has nobody" in teacher.sees()
    assert "leaves somebody out" in teacher.press("k", "Enter", "a").sees("header")
    assert uploaded(out) == {1: 2, 2: 2}
    assert "yourself: Stranger (1)." in (out / "summary.html").read_text("utf-8")


def test_a_folder_without_results_is_refused(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == 1
    assert "Run `coursekit grade`" in capsys.readouterr().err and not list(tmp_path.iterdir())
