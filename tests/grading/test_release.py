import contextlib
import json
import re
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from grading_kit import graded, hand_in, write_quiz
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sheet_kit import changed, contents, with_data, with_tasks

from coursekit.grading import storage
from coursekit.grading.checks import open_sheet
from coursekit.grading.items import run_public
from coursetools.grading.people import spellings
from coursetools.grading.release import publish
from coursetools.grading.release.draws import add_students, new_release
from coursetools.grading.release.handout import handout, pack
from coursetools.grading.release.publish import release
from coursetools.grading.release.questions import criteria_in
from coursetools.grading.release.record import COMMON, load_release
from coursetools.grading.release.roster import read_roster
from coursetools.grading.release.source import read_sheet


def test_releasing_again_replaces_nothing(tmp_path):
    source, out = write_quiz(tmp_path), tmp_path / "out"
    roster = hand_in(tmp_path, {"class.csv": "id\n007\n008\n"}) / "class.csv"
    release(str(source), out, roster)
    (out / "students" / "007" / "quiz.ipynb").write_text("edited", "utf-8")
    before, record = contents(out), load_release(out)
    (out / "students" / "008" / "quiz.ipynb").unlink()

    assert "has changed" in release(str(changed(source, "Counting", "Sums")), out, roster)
    assert contents(out) == before

    roster.write_text("id\n009\n007\n", "utf-8")
    release(str(source), out, roster)
    after = load_release(out)
    assert (after.secret, list(after.copies)) == (record.secret, ["007", "008", "009"])
    assert after.copies["008"] == record.copies["008"]
    assert "Counting" in (out / "students" / "009" / "quiz.ipynb").read_text("utf-8")

    with pytest.raises(ValueError, match=r"already holds the release of quiz \(en\)"):
        release(str(source), out, lang="fr")
    (out / "teacher" / "release.json").unlink()
    with pytest.raises(ValueError, match="Put teacher/ back"):
        release(str(source), out)


def test_each_student_and_each_release_has_its_own_numbers(tmp_path):
    sheet = read_sheet(write_quiz(tmp_path), "en")
    first, second = new_release(sheet), new_release(sheet)
    assert repr(first.common["error_rate"].draw) != repr(second.common["error_rate"].draw)
    add_students(first, sheet, {str(number): "" for number in range(300)})
    cases = [copy.variants["right_count"].draw.cases[0] for copy in first.copies.values()]
    assert len(set(cases)) == 300
    # At a rate of one half, counting the errors gives the right answer too.
    assert 0.5 not in {rate for _, rate in cases}


def test_the_statement_shows_the_students_numbers_in_their_language(tmp_path):
    release(str(write_quiz(tmp_path)), tmp_path, lang="fr")
    m, rate = load_release(tmp_path).paper(COMMON).draws["right_count"].cases[0]
    notebook = json.loads((tmp_path / "students" / "quiz.ipynb").read_text("utf-8"))
    shown = "".join("".join(cell["source"]) for cell in notebook["cells"])
    assert f"{round(100 * rate)}\u202f% of {m // 1000}\u202f{m % 1000:03}" in shown
    assert f"m = {m}\nrate = {rate}\nright_count = ..." in shown


def test_a_release_is_graded_without_its_source_or_a_random_generator(tmp_path, monkeypatch):
    source = write_quiz(tmp_path)
    release(str(source), tmp_path / "release")
    source.unlink()
    (tmp_path / "release" / "teacher" / "source" / "quiz.py").unlink()
    monkeypatch.delattr(np.random, "default_rng")
    solution = (tmp_path / "release" / "teacher" / "solution.ipynb").read_text("utf-8")
    hand_in(tmp_path / "in", {"a.ipynb": solution})
    assert graded(tmp_path / "in", tmp_path / "release", tmp_path / "out")["a"]["total"] == "5"


def test_a_key_that_depends_on_a_random_stream_follows_an_update(tmp_path):
    source = changed(write_quiz(tmp_path), "    view=as_halves,\n", "")
    release(str(source), tmp_path / "release")
    record = load_release(tmp_path / "release")
    record.common["random_half"].draw.key.expected.reverse()  # as from another stream
    solution = (tmp_path / "release" / "teacher" / "solution.ipynb").read_text("utf-8")
    hand_in(tmp_path / "in", {"a.ipynb": solution})
    for libraries, points in [(record.libraries, "0"), ("numpy 1.0", "1")]:
        replace(record, libraries=libraries).save(tmp_path / "release")
        rows = graded(tmp_path / "in", tmp_path / "release", tmp_path / points)
        assert rows["a"]["random_half"] == points


@pytest.mark.parametrize(
    ("record", "message"), [('{"format": 3}', "has format 3"), ('{"format": 1}', "is damaged")]
)
def test_a_record_that_cannot_be_read_is_named(tmp_path, record, message):
    with pytest.raises(ValueError, match=message):
        load_release(hand_in(tmp_path, {"teacher/release.json": record}))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('tags=["key"]\nhonest', 'tags=["Key"]\nhonest', "looks like a solution"),
        (' tags=["key"]\nhonest', "\nhonest", "looks like a solution"),
        (' tags=["answer"]\nright_count', "\nright_count", "right_count needs one cell"),
        ('tags=["support"]', 'tags=["key"]', "call= of random_half"),
        ("y == predictions", "y != predictions", "could not be told.*accuracy"),
        ("cases=two_labellings", "cases=lambda rng: []", "only draws public examples"),
        ("cases=two_labellings", "cases=lambda rng: [(len, 1)]", "call= function"),
        ("examples=[(40, 0)],", "", "at least one public case"),
        ("{{ m:, }}", "{{ n:, }}", "NameError"),
        ("import numpy as np", "import nothing_here", "ModuleNotFoundError"),
    ],
)
def test_a_faulty_sheet_is_refused_and_nothing_is_written(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        release(str(changed(write_quiz(tmp_path), old, new)), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import numpy as np", "import nothing_here"),
        ("    return np.mean(y != predictions)", "    return np.mean(y != predictions"),
        ("    return np.mean(y != predictions)", "    return np.mean(y != predicted)"),
        ("right_count = ...", "right_count = "),
        ("{{ m:, }}", "{{ n:, }}"),
        ("rng.integers(10, 90)", "rng.integer(10, 90)"),
        ('choice("b", wrong', 'choice("b", points="two", wrong'),
        ('choice("b", wrong', 'choice("b", point=2, wrong'),
        ('choice("b", wrong', 'choice("b", lesson="99", wrong'),
    ],
)
def test_an_error_in_a_sheet_names_its_line(tmp_path, old, new, lang):
    source = write_quiz(tmp_path)
    line = source.read_text("utf-8").partition(old)[0].count("\n") + 1
    with pytest.raises(ValueError, match=rf"(?i)\b(line|ligne) {line}\b"):
        release(str(changed(source, old, new)), tmp_path / "out", lang=lang)


def test_outside_a_checkout_a_bare_name_says_where_the_sheet_is(tmp_path, monkeypatch):
    assert {path.stem for path in publish.SHEETS.glob("*.py")} == set(publish.COURSE_SHEETS)
    monkeypatch.setattr(publish, "SHEETS", tmp_path / "exercises")
    with pytest.raises(ValueError, match=r"exercises/exam\.py in a checkout"):
        release("exam", tmp_path / "out")
    release(str(write_quiz(tmp_path)), tmp_path / "out")
    assert (tmp_path / "out" / "students" / "quiz.ipynb").exists()


@pytest.mark.parametrize("name", ["solution.ipynb", "index.csv", "source/quiz.py", ".gitignore"])
def test_a_file_that_release_did_not_write_is_never_replaced(tmp_path, name):
    files = {f"out/teacher/{name}": "mine", "class.csv": "id\n007\n"}
    source = write_quiz(hand_in(tmp_path, files))
    with pytest.raises(ValueError, match=name):
        release(str(source), tmp_path / "out", tmp_path / "class.csv")
    assert (tmp_path / "out" / "teacher" / name).read_text("utf-8") == "mine"
    assert not list(tmp_path.rglob("release.json")) + list(tmp_path.rglob("quiz.ipynb"))


def test_an_edited_index_is_kept_and_said_to_be_out_of_date(tmp_path):
    source = write_quiz(hand_in(tmp_path, {"one.csv": "id\n007\n", "two.csv": "id\n008\n"}))
    release(str(source), tmp_path, tmp_path / "one.csv")
    hand_in(tmp_path, {"teacher/index.csv": "mine"})
    assert "run this again:\n  teacher/index.csv" in release(
        str(source), tmp_path, tmp_path / "two.csv"
    )
    assert (tmp_path / "teacher" / "index.csv").read_text("utf-8") == "mine"


def test_two_runs_at_once_make_one_release(tmp_path, monkeypatch):
    rosters = {f"{group}.csv": f"id\n{group}1\n{group}2\nboth\n" for group in "ab"}
    source, out = write_quiz(hand_in(tmp_path, rosters)), tmp_path / "out"
    both_found_nothing = threading.Barrier(2, timeout=60)

    def start_together(source):
        record = new_release(source)
        both_found_nothing.wait()
        return record

    monkeypatch.setattr(publish, "new_release", start_together)
    with ThreadPoolExecutor(2) as runs:
        list(runs.map(lambda roster: release(str(source), out, tmp_path / roster), rosters))
    record = load_release(out)
    assert sorted(record.copies) == ["a1", "a2", "b1", "b2", "both"]
    for student in record.copies:
        assert record.stamp(student) in (out / "students" / student / "quiz.ipynb").read_text(
            "utf-8"
        )


@pytest.mark.parametrize("path", ['"data/labels.csv"', 'Path("data") / "labels.csv"'])
def test_data_files_reach_the_students_and_the_grader_but_those_of_the_key_do_not(tmp_path, path):
    source, out = with_data(tmp_path / "sheet", path), tmp_path / "out"
    hand_in(tmp_path, {"one.csv": "id\n007\n", "two.csv": "id\n008\n"})
    assert "data/labels.csv" in release(str(source), out, tmp_path / "one.csv")
    for file in source.parent.rglob("*.csv"):
        file.unlink()
    release(str(source), out, tmp_path / "two.csv")
    for student in ("007", "008"):
        folder = out / "students" / student
        assert sorted(file.name for file in contents(folder)) == ["quiz.ipynb"]
        with contextlib.chdir(folder):
            exec(load_release(out).carrying_lines, {})
        assert sorted(file.name for file in folder.rglob("*.csv")) == ["labels.csv"]
        given = load_release(out).paper(student).code("given")
        assert run_public(given, folder)["known"].tolist() == [0, 1, 1]
    solution = (out / "teacher" / "solution.ipynb").read_text("utf-8")
    rows = graded(hand_in(tmp_path / "in", {"007.ipynb": solution}), out, tmp_path / "results")
    assert rows["007"]["total"] == "5"


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ('"../sheet/data/labels.csv"', "Students will not have"),
        ('"data/lab" + "els.csv"', "as one string"),
        ('"absent.csv"', "goes in the sheet’s folder"),
    ],
)
def test_a_data_file_that_students_would_lack_is_refused(tmp_path, path, message):
    with pytest.raises(ValueError, match=message):
        release(str(with_data(tmp_path / "sheet", path)), tmp_path / "out")


def test_each_student_gets_their_copy_through_moodle_and_no_list(tmp_path):
    people = {"4711": "Student A", "4712": "Student B"}
    rows = "".join(f"Participant {number},{name},\n" for number, name in people.items())
    hand_in(tmp_path, {"moodle.csv": "Identifier,Full name,Grade\n" + rows, "plain.csv": "id\n1\n"})
    source, out = write_quiz(tmp_path), tmp_path / "out"
    release(str(source), out, tmp_path / "moodle.csv")
    assert sorted(path.name for path in out.iterdir()) == ["students", "teacher"]
    with zipfile.ZipFile(out / "teacher" / "moodle-copies.zip") as archive:
        sent = {name: archive.read(name) for name in archive.namelist()}
    assert len(sent) == 2
    for name, content in sent.items():
        _, number, kind, plugin, file = name.split("_", 4)  # as Moodle reads it
        assert (kind, plugin, file) == ("assignsubmission", "file", "/quiz.ipynb")
        assert content == (out / "students" / number / "quiz.ipynb").read_bytes()
        assert [who for who in people if people[who].encode() in content] == [number]
    source.write_text(source.read_text("utf-8").replace("Show that", "Prove that"), "utf-8")
    release(str(source), out, update=True)
    with zipfile.ZipFile(out / "teacher" / "moodle-copies.zip") as archive:
        assert [b"Prove that" in archive.read(name) for name in sent] == [True, True]
    release(str(source), tmp_path / "other", tmp_path / "plain.csv")
    assert not list((tmp_path / "other").rglob("*.zip"))


def test_the_tasks_in_the_docs_are_drawn_and_graded_for_each_student(tmp_path):
    roster = hand_in(tmp_path, {"class.csv": "id\n" + "\n".join(f"s{n}" for n in range(40))})
    release(str(with_tasks(write_quiz(tmp_path))), tmp_path / "out", roster / "class.csv")
    record = load_release(tmp_path / "out")
    by_task = {record.paper(who).tasks["mean_cost"]: who for who in record.copies}
    for task, student in by_task.items():
        notebook = (tmp_path / "out" / "students" / student / "quiz.ipynb").read_text("utf-8")
        assert ("Missing a 1" in notebook, "A false alarm" in notebook) == (task == 0, task == 1)
        cost = re.search(r"costs (\d+)\.", notebook)[1]
        answer = f"def mean_cost(y, p):\n    return {cost} * sum(y * (1 - p)) / len(y)"
        hand_in(
            tmp_path / "in", {f"{student}.ipynb": handout(record, student, {"mean_cost": answer})}
        )
    rows = graded(tmp_path / "in", tmp_path / "out", tmp_path / "results").values()
    points = {row["roster_id"]: row["mean_cost"] for row in rows}
    assert (points[by_task[0]], points[by_task[1]]) == ("2", "0")


def test_a_stored_release_of_format_2_is_graded_and_takes_a_late_student(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "stored" / "2-drawn", tmp_path / "stored")
    out = folder / "release"
    (row,) = graded(folder / "submissions", out, tmp_path / "results").values()
    assert [row[name] for name in ("error_rate", "honest_error", "mean_cost")] == ["1", "1", "2"]
    assert (row["total"], row["max"], row["status"]) == ("5", "7", "ok")
    late = hand_in(tmp_path, {"late.csv": "id\n008\n"}) / "late.csv"
    release(str(out / "teacher" / "source" / "quiz.py"), out, late)
    late_copy = json.loads((out / "students/008/quiz.ipynb").read_bytes())
    with contextlib.chdir(tmp_path):
        exec(next("".join(c["source"]) for c in late_copy["cells"] if c["id"] == "set-up"), {})
    assert (tmp_path / "data/labels.csv").exists()


@pytest.mark.parametrize(
    ("rubric", "items"),
    [
        ("1: linearity. 1: the mean.", [(1, "linearity."), (1, "the mean.")]),
        ("- 0,5 : linéarité\n- 1,5 : moyenne", [(0.5, "linéarité"), (1.5, "moyenne")]),
        ("1: linearity. 2: the mean.", None),
        ("Be kind. 1: linearity. 1: the mean.", None),
        ("Any proof by linearity.", None),
    ],
)
def test_a_rubric_in_plain_text_is_cut_into_items_only_if_they_add_up(rubric, items):
    assert list(map(astuple, criteria_in(rubric, 2))) == (items or [(2, rubric)])


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("error_rate", "", "not defined yet"),
        ("error_rate", "def error_rate(y, p): return ...", "No answer yet"),
        ("error_rate", "def error_rate(y, p): return np.mean(y == p)", "This is the accuracy"),
        ("error_rate", "from sklearn.metrics import zero_one_loss as error_rate", "yourself"),
        ("right_count", "right_count = '12,5'", "One number is expected"),
        ("honest_error", "honest_error = 'z'", "Answer with one of"),
        ("unbiased_proof", "unbiased_proof = '\\n...\\n'", "No answer yet"),
        ("unbiased_proof", "unbiased_proof = 'Since $x$'", "Since $x$"),
    ],
)
def test_the_public_check_explains(tmp_path, name, code, said):
    record = new_release(read_sheet(write_quiz(tmp_path), "en"))
    notebook = run_public(f"import numpy as np\n{code}")
    assert said in open_sheet(notebook, "", pack(record)).message(name)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("id,name\n007,Élève A\n12,Student B\n", "utf-8"),
        ("Groupe 1\n\nNom;Prénom;N° étudiant\nÉlève;A;007\n;;\nStudent;B; 12 \n", "cp1252"),
        (
            "Identifier,Full name,Grade\nParticipant 007,Élève A,\nParticipant12,Student B,\n",
            "utf-8-sig",
        ),
        (
            'Student,ID,Section\n    Points Possible,,\n"A, Élève",007,x\n"B, Student",12,x\n',
            "utf-8",
        ),
        (
            'Section,ID,Student\nManual Posting,,\n,,Points Possible\nx,007,"A, Élève"\n'
            'x,12.0,"B, Student"\n',
            "utf-8",
        ),
        ("Student ID\tFirst name\tLast name\n007\tÉlève\tA\n12\tStudent\tB\n", "utf-16"),
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content, encoding):
    (tmp_path / "class.csv").write_text(content, encoding)
    found = {id: spellings(name) for id, name in read_roster(tmp_path / "class.csv").items()}
    assert found == {"007": {"elevea", "aeleve"}, "12": {"studentb", "bstudent"}}


@given(
    ids=st.lists(st.from_regex(r"0{0,3}[0-9]{1,12}(e5)?", fullmatch=True), min_size=1, unique=True),
    header=st.sampled_from(["id", "ID ", "Numéro étudiant", "IDENTIFIANT", "student_id"]),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_identifiers_are_read_as_typed(tmp_path_factory, ids, header, separator, encoding, newline):
    lines = [f"Prénom{separator}{header}", *(f"Élève{separator}{student}" for student in ids)]
    path = tmp_path_factory.getbasetemp() / "roster.csv"
    path.write_bytes(newline.join(lines).encode(encoding))
    assert list(read_roster(path)) == ids


@pytest.mark.parametrize("title", ["", "Class list\n\n"])
@pytest.mark.parametrize(
    "content",
    [
        "id;nom;TD1\ns01;A;TD1\ns02;B;TD2\n",
        "id,name,\ns01,A,3\ns02,B,4\n",
        "id,1,2\ns01,1,2\ns02,2,1\n",
    ],
)
def test_a_roster_whose_other_headers_look_like_data(tmp_path, title, content):
    (tmp_path / "class.csv").write_text(title + content)
    assert list(read_roster(tmp_path / "class.csv")) == ["s01", "s02"]


@pytest.mark.parametrize("again", ["id,Nom,email", "id,nom,Email", "\ufeffid,Nom,email"])
def test_two_rosters_joined_end_to_end(tmp_path, again):
    lines = ["id,Nom,email", "101,A,a@example.org", again, "102,B,b@example.org"]
    (tmp_path / "class.csv").write_text("\n".join(lines), "utf-8")
    assert read_roster(tmp_path / "class.csv") == {"101": "A", "102": "B"}


def test_a_roster_in_xlsx(tmp_path):
    pd.DataFrame({"Matricule": ["007", 12]}).to_excel(tmp_path / "class.xlsx", index=False)
    assert list(read_roster(tmp_path / "class.xlsx")) == ["007", "12"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("s01\ns02\n", "no column of identifiers"),
        ("007\n008\n", "no column of identifiers"),
        ("Class list\n\ns01,Student A\ns02,Student B\n", "no column of identifiers"),
        ("21;A;Étudiant\n22;B;Enseignant\n23;C;Étudiant\n", "no column of identifiers"),
        ("21,A,Student\n22,B,Student\n23,C,Student\n", "no column of identifiers"),
        ("21,A,Student\n90,B,Teacher\n", "no column of identifiers"),
        ("21,A,Étudiant\n22,B,Étudiante\n", "no column of identifiers"),
        ("id\nab\nAB\n", "two rows have the identifier 'AB'"),
        ("id\n../x\n", "cannot name a folder"),
        ("id,name\n1,Student A\n,Student B\n", "Student B.*cannot name a folder"),
    ],
)
def test_a_roster_that_would_lose_a_student_is_refused(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        read_roster(hand_in(tmp_path, {"class.csv": content}) / "class.csv")


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
keys = st.integers() | st.text() | st.just("$tuple")
tables = arrays(st.sampled_from([bool, int, float]), st.tuples(st.integers(0, 3), st.just(2)))


@given(
    st.recursive(
        scalars | tables,
        lambda part: st.lists(part) | st.tuples(part) | st.dictionaries(keys, part),
    )
)
def test_cases_come_back_from_storage_as_they_were(data):
    assert repr(storage.loads(storage.dumps(data))) == repr(data)
