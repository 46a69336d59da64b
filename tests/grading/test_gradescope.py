"""Gradescope's export: who handed in what and when, and where their grades go."""

import base64
import io
import shutil
import time
import zipfile
from pathlib import Path

import pytest
import yaml
from grading_kit import (
    CHOICE,
    HAS_SANDBOX,
    PROOF,
    QUIZ,
    RATE,
    Window,
    graded,
    hand_in,
    notes,
    read_csv,
    solved,
    totals,
    uploaded,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.common.language import speaking
from coursetools.grading.batch import grade
from coursetools.grading.downloads import File, open_download
from coursetools.grading.mark.owners.submissions import find_submissions
from coursetools.grading.mark.results import load_results
from coursetools.grading.platforms import gradescope
from coursetools.grading.platforms.gradescope import METADATA
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import load_release

WRAPPER = "assignment_5_export/"
TIME = "2024-01-02 03:04:05.678000000 Z"
A, B, C, D = (
    (f"Student {letter}", f"'00{number}'", f"{letter.lower()}@example.org")
    for number, letter in enumerate("ABCD", 1)
)
NAMESAKE = ("Student A", "'009'", "other@example.org")
ROW_A, ROW_B, ROW_C = "Student A (001)", "Student B (002)", "Student C (003)"
ROW_BC = f"{ROW_B} + {ROW_C}"

GRADES = (
    "First Name,Last Name,SID,Email,Total Score,Max Points,Status,Submission ID,Submission Time,"
    "Lateness (H:M:S),1: Autograder (0.0 pts)\n"
    "Student,A,001,a@example.org,0.0,0.0,Graded,1,2024-01-01 22:04:05 -0500,00:00:00,0.0\n"
    "Student,B,002,b@example.org,0.0,0.0,Graded,2,2024-01-01 22:04:05 -0500,26:03:00,0.0\n"
    "Student,C,003,c@example.org,,0.0,Missing,,,,\n"
    "Student,D,,d@example.org,,0.0,Missing,,,,\n"
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Quiz (71)\n    Points Possible,,,,7\n"
    '"A, Student",11,001,x,\n"B, Student",12,002,x,\n"C, Student",13,003,x,\n'
    '"A, Student",19,009,x,\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
    "Participant 11,Student A,A@example.org,Draft (not submitted) - 2 hours late,,7\n"
    "Participant 12,Student B B,b@example.org,,,7\nParticipant 13,Student C,c@example.org,,,7\n"
    "Participant 19,Student A,other@example.org,,,7\n"
)


def entry(number, *people, at=TIME, output="fine"):
    """An entry of the metadata. Each person is a name, a SID and an address, written in YAML."""
    submitters = "".join(
        f"  - :name: {name}\n    :sid: {sid}\n    :email: {email}\n" for name, sid, email in people
    )
    return (
        f"submission_{number}:\n  :submitters:\n{submitters}  :created_at: {at}\n  :score: 0.0\n"
        f"  :results: !ruby/hash:Results\n    output: {output}\n"
        "  :history:\n  - :submitters: []\n    :created_at: 2023-12-31 00:00:00.000000000 Z\n"
    )


def submissions_in(files):
    """Those of a download with these files, by label. Nothing is written to the disk."""

    def file(name, content):
        return File(tuple(name.split("/")), len(content), lambda: io.BytesIO(content.encode()))

    listed = [file(name, content) for name, content in files.items()]
    return {one.label: one for one in find_submissions(listed, Path("in"), {})}


def read(metadata, count=1):
    folders = {f"submission_{number}/q.ipynb": "" for number in range(1, count + 1)}
    return submissions_in({METADATA: metadata} | folders)


@pytest.fixture
def run(quiz, tmp_path, out):
    """Grade a new export. Each submission is its people, then its answers or its notebook."""
    numbers = iter(range(100, 1000))

    def run(*submissions, release_folder=quiz, others=None, **tables):
        shutil.rmtree(tmp_path / "in", ignore_errors=True)
        files = {METADATA: "---\n"}
        for *people, work in submissions:
            number = next(numbers)
            files[METADATA] += entry(number, *people) if people else ""
            if work is not None:
                notebook = work if isinstance(work, str) else solved(quiz, work)
                files[f"submission_{number}/quiz.ipynb"] = notebook
        hand_in(tmp_path / "in" / WRAPPER, files | (others or {}))
        hand_in(tmp_path, {f"{option}.csv": table for option, table in tables.items()})
        options = {option: tmp_path / f"{option}.csv" for option in tables}
        return graded(tmp_path / "in", release_folder, out, **options)

    return run


def into_canvas(out):
    return {int(row["ID"]): row["Quiz (71)"] for row in read_csv(out / "upload.csv")[1:]}


# Reading the export


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("wrapper", ["", WRAPPER, "renamed/"])
@pytest.mark.parametrize("teams", [[[A]], [[A], [C, B]]])
def test_each_submission_has_one_row_however_it_is_packed(tmp_path, is_zipped, wrapper, teams):
    files = {METADATA: "".join(entry(n, *people) for n, people in enumerate(teams))}
    files |= {f"submission_{n}/q.ipynb": "" for n in range(len(teams))}
    path = hand_in(tmp_path / "lab", {wrapper + name: content for name, content in files.items()})
    if is_zipped:
        path = Path(shutil.make_archive(path, "zip", path))
    with open_download(path) as listed:
        found = find_submissions(listed, path, {})
    assert [(one.label, one.files[0].parts[0], one.fault) for one in found] == [
        (ROW_A, "submission_0", ""),
        (ROW_BC, "submission_1", ""),
    ][: len(teams)]


@pytest.mark.parametrize(
    ("name", "sid", "label"),
    [
        ("Student A", "007", "Student A (007)"),  # a number in base 8, to YAML
        ("Student A", "12", "Student A (12)"),
        ("Student A", "", "Student A (a@example.org)"),
        ("Student A", "''", "Student A (a@example.org)"),
        ("Student A", "null", "Student A (a@example.org)"),
        ("No", "1e3", "No (1e3)"),
        ("'null'", "1", "null (1)"),
        ('"\\xC9tudiant\\e A\\n"', "1", "Étudiant A (1)"),
        ("Student\x08 A", "1", "Student A (1)"),
        (f"!binary |-\n      {base64.b64encode('Élève A'.encode()).decode()}", "1", "Élève A (1)"),
        ("!ruby/string:Name Student A", "!!python/name:os.getcwd 1", "Student A (1)"),
    ],
)
def test_names_and_numbers_are_read_as_they_are_written(name, sid, label):
    assert list(read(entry(1, (name, sid, "a@example.org")))) == [label]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (TIME, "2024-01-02 03:04:05 UTC"),
        ("2024-01-02 03:04:05.678 -08:00", "2024-01-02 03:04:05 -08:00"),
        (
            f"!ruby/object:ActiveSupport::TimeWithZone\n    utc: &1 {TIME}\n    time: *1",
            "2024-01-02 03:04:05 UTC",
        ),
    ],
)
def test_the_time_is_that_of_the_graded_submission_with_its_zone(written, shown):
    found = read(entry(1, A, at=written) + entry(2, B, at=written), 2)
    assert [one.handed_in_at for one in found.values()] == [shown, shown]


@pytest.mark.parametrize("between", ["", "...\n", "...\n---\n", "\n# a remark: here\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("loader", [gradescope._LOADER, yaml.BaseLoader])
def test_every_entry_is_read_whatever_stands_between(monkeypatch, between, line_end, loader):
    monkeypatch.setattr(gradescope, "_LOADER", loader)
    first = entry(1, A, output="'\x1b[31m\x00\n\n'")
    metadata = "\ufeff---\n" + first + between + entry(2, B) + between
    assert list(read(metadata.replace("\n", line_end), 2)) == [ROW_A, ROW_B]


NAMES = st.text(st.characters(categories=["Lu", "Ll", "Nd", "P", "S"]), min_size=1, max_size=8)
PRINTED = st.lists(st.sampled_from([entry(1, D), "\n", "\r", "\u2028", "...", "'"]) | st.text())


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.lists(NAMES, min_size=1, max_size=3), min_size=1, max_size=4), PRINTED, st.data()
)
def test_a_row_depends_on_its_people_alone(teams, printed, data):
    """Not on the order of anything, on the submission's number, or on what its code printed."""

    def rows(shuffled, output):
        entries, files = {}, {}
        for number, (team, names) in enumerate(shuffled(list(enumerate(teams)))):
            people = [
                {":name": name, ":sid": "007", ":email": f"{team}.{at}@example.org"}
                for at, name in enumerate(names)
            ]
            fields = {":submitters": shuffled(people), ":created_at": TIME}
            entries[f"submission_{number}"] = fields | {":results": {"output": output}}
            files[f"submission_{number}/{team}.ipynb"] = ""
        files[METADATA] = yaml.safe_dump(entries, sort_keys=False, allow_unicode=True)
        found = submissions_in(files)
        return {label: (one.sender, one.files[0].parts[1]) for label, one in found.items()}

    plain = rows(list, "")
    assert len(plain) == len(teams)
    assert rows(lambda items: data.draw(st.permutations(items)), "".join(printed)) == plain


def test_a_file_cut_anywhere_is_refused_or_leaves_a_note_on_each_wrong_row():
    metadata = entry(1, A) + entry(2, B, C)
    for length in range(len(metadata)):
        try:
            found = read(metadata[:length], 2)
        except ValueError as error:
            assert METADATA in str(error)
            continue
        assert sum(bool(one.files) for one in found.values()) == 2
        assert {label for label, one in found.items() if not one.fault} <= {ROW_A, ROW_BC}


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ("", "empty or cannot be read"),
        ("<html>Log in</html>", "empty or cannot be read"),
        (entry(1, A) + entry(1, B), "line 13"),
        (entry(1, A) + entry(2, ("[B", "2", "b")), "line 13"),
        (entry(1, A) + entry(2, B).replace("submission_2:\n", ""), "line 1 "),
    ],
)
def test_a_damaged_file_is_refused(metadata, message):
    with pytest.raises(ValueError, match=message):
        read(metadata, 2)
    with speaking("fr"), pytest.raises(ValueError, match="Exportez à nouveau"):
        read(metadata, 2)


def test_metadata_that_is_damaged_in_its_zip_is_refused(tmp_path):
    path = tmp_path / "in.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(METADATA, entry(1, A))
        archive.writestr("submission_1/q.ipynb", "")
    path.write_bytes(path.read_bytes().replace(b"Student A", b"Student B"))
    with open_download(path) as listed, pytest.raises(ValueError, match="cannot be read"):
        find_submissions(listed, path, {})


@pytest.mark.parametrize(
    ("files", "labels"),
    [
        ({METADATA: entry(1, A), "submission_1/q.ipynb": "", "submission_1/?": ""}, [ROW_A]),
        ({"submission_1/submission_2/q.ipynb": "", "submission_1/?": ""}, ["submission_1"]),
        ({"a/submission_2/q.ipynb": "", "a/?": "", "b/q.ipynb": ""}, ["a", "b"]),
        ({"a/q.ipynb": "", "a/?": ""}, ["a"]),
        ({"a/q.ipynb": "", "b/q.ipynb": "", "?": ""}, ["a", "b", "submission_metadata"]),
        (
            {
                "A_1_assignsubmission_file/submission_2/q.ipynb": "",
                "A_1_assignsubmission_file/?": "",
            },
            ["A (1)"],
        ),
    ],
)
@pytest.mark.parametrize("forged", [entry(1, B) + entry(2, C), "a: [damaged"])
def test_a_students_own_metadata_is_never_read(files, labels, forged):
    """It stands in place of the question mark."""
    files = {name.replace("?", METADATA): content or forged for name, content in files.items()}
    assert list(submissions_in(files)) == labels


def test_an_export_beside_other_work_is_not_taken_for_one_student():
    files = {WRAPPER + METADATA: entry(1, A), WRAPPER + "submission_1/q.ipynb": ""}
    assert list(submissions_in(files | {"notes.txt": ""})) == [ROW_A]
    with pytest.raises(ValueError, match="assignment_5_export is a whole export"):
        submissions_in(files | {"Student B/q.ipynb": ""})


def test_a_large_class_is_read_quickly():
    output = "x\n" + "    tests:\n" + "    - name: a test\n      score: 1.0\n" * 200
    people = ((f"Student {n}", n, f"{n}@example.org") for n in range(1, 1001))
    metadata = "".join(entry(person[1], person, output=output) for person in people)
    start = time.process_time()
    assert len(read(metadata, 1000)) == 1000
    assert time.process_time() - start < 2  # parsing the results too would take twice that


# Grading it


def test_a_row_has_its_members_and_its_time_and_tells_what_the_export_lacks(run, out):
    rows = run((A, RATE), (C, B, CHOICE), (D, None), (RATE,))
    assert totals(rows) == {ROW_A: "2", ROW_BC: "1", "Student D (004)": "", "submission_103": "2"}
    assert list(notes(out).values()) == ["", "", "no_files", "no_sender"]
    assert [row["members"] for row in rows.values()] == ["", ROW_BC, "", ""]
    times = {one.label: one.handed_in_at for one in load_results(out).entries}
    assert times[ROW_A] == times[ROW_BC] == "2024-01-02 03:04:05 UTC"


def test_marks_stay_through_resubmissions_and_corrections_of_the_list(run, out):
    run((A, PROOF), (NAMESAKE, PROOF), (B, C, PROOF))
    marks = {ROW_A: "2", "Student A (009)": "0.5", ROW_BC: "1"}
    Window(out).enter({row: {"unbiased_proof": mark} for row, mark in marks.items()})
    rows = run((C, B, PROOF | RATE), (NAMESAKE, PROOF), (A, PROOF | CHOICE))
    assert totals(rows) == {ROW_A: "3", "Student A (009)": "0.5", ROW_BC: "3"}
    renamed, renumbered, moved = ("Student Z", *B[1:]), (A[0], "5", A[2]), (*NAMESAKE[:2], "n@x")
    assert totals(run((C, renamed, PROOF | RATE), (moved, PROOF), (renumbered, PROOF))) == {
        ROW_A: "2",
        "Student A (009)": "0.5",
        ROW_BC: "3",
    }
    assert set(notes(out).values()) == {""}


@pytest.mark.parametrize(
    ("header", "lines"),
    [
        ("id,name", ["001,Student A", "002,Student B", "003,Student C", "009,Student A"]),
        ("SID", ["001", "002", "003", "009"]),
        ("email", ["A@example.org", "b@example.org", "c@example.org", "other@example.org"]),
        ("name", ["A Student", "B Student", "C Student", "D Student"]),
    ],
)
def test_a_roster_may_be_keyed_by_number_by_address_or_by_name(run, out, tmp_path, header, lines):
    own = tmp_path / "own"
    release(str(QUIZ), own, hand_in(tmp_path, {"r.csv": "\n".join([header, *lines])}) / "r.csv")
    a, b, c, absent = (line.partition(",")[0] for line in lines)
    unstamped = solved(own, RATE, a).replace(load_release(own).stamp(a), "")
    rows = run((A, unstamped), (B, C, solved(own, RATE, c)), release_folder=own)
    assert {row["roster_id"]: notes(out)[label] for label, row in rows.items()} == {
        a: "",
        f"{b} + {c}": "",
        absent: "missing",
    }


def test_a_number_under_another_name_does_not_tie_to_the_roster(run, out, tmp_path):
    own, roster = tmp_path / "own", "id,name\n001,Student B\n002,Student A\n"
    release(str(QUIZ), own, hand_in(tmp_path, {"r.csv": roster}) / "r.csv")
    run((A, solved(own, RATE, "001")), release_folder=own)
    assert notes(out)[ROW_A] == "only_stamp"


@pytest.mark.parametrize(
    "teams",
    [
        "name,team\nStudent A,Red\nStudent E,Red\nStudent B,Blue\nStudent C,Blue",
        "sid,team\n001,Red\n009,Red\n002,Blue\n003,Blue",
    ],
)
def test_the_file_of_teams_completes_a_team_and_is_asked_about_if_it_differs(run, out, teams):
    worksheet = CANVAS.replace('"A, Student",19', '"E, Student",19')
    run((A, RATE), (B, C, CHOICE), teams=teams, worksheet=worksheet)
    assert notes(out) == {ROW_A: "", ROW_BC: ""}
    assert into_canvas(out) == {11: "2", 19: "2", 12: "1", 13: "1"}
    shutil.rmtree(out)
    run((A, B, RATE), teams=teams, worksheet=worksheet)
    assert notes(out)[f"{ROW_A} + {ROW_B}"] == "other_team" and into_canvas(out) == {}


def test_canvas_gets_the_grades_by_student_number(run, out):
    run((NAMESAKE, RATE), (B, C, CHOICE), worksheet=CANVAS)
    assert into_canvas(out) == {19: "2", 12: "1", 13: "1"}
    assert notes(out) == {"A, Student (11)": "missing", "Student A (009)": "", ROW_BC: ""}


def test_moodle_gets_the_grades_by_address_and_its_own_status_is_ignored(run, out):
    rows = run((A, RATE), (B, C, CHOICE), worksheet=MOODLE)
    assert uploaded(out) == {11: 2, 12: 1, 13: 1}
    assert "handed_in_late" not in rows[ROW_A] and (out / "feedback.zip").exists()


def test_a_worksheet_that_is_the_roster_ties_namesakes_to_their_copies(run, out, tmp_path):
    own = tmp_path / "own"
    release(str(QUIZ), own, hand_in(tmp_path, {"r.csv": CANVAS}) / "r.csv")
    run((NAMESAKE, solved(own, RATE, "11")), release_folder=own, worksheet=CANVAS)
    assert notes(out)["Student A (009)"] == "other_copy"


def test_a_name_and_a_number_that_disagree_wait_for_the_teacher(run, out):
    other_name, other_number = ("Student Z", *B[1:]), ("Student C", "77", C[2])
    platforms_number = ("Student D", "11", D[2])
    run((other_name, RATE), (other_number, CHOICE), (platforms_number, RATE), worksheet=CANVAS)
    found = notes(out)
    assert found["Student Z (002)"] == found["Student C (77)"] == "other_identity"
    assert found["Student D (11)"] == "not_listed" and into_canvas(out) == {}
    Window(out).enter({"Student Z (002)": {"status": "ok"}})
    assert into_canvas(out) == {12: "2"}


def test_its_table_of_grades_gives_the_late_and_the_absent_and_no_upload(quiz, run, out, tmp_path):
    rows = run((A, RATE), (B, RATE), worksheet=GRADES)
    assert {label: (row["handed_in_late"], notes(out)[label]) for label, row in rows.items()} == {
        ROW_A: ("", ""),
        ROW_B: ("26:03:00 (H:M:S)", ""),
        ROW_C: ("", "missing"),
        "Student D (d@example.org)": ("", "missing"),
    }
    worksheet = tmp_path / "worksheet.csv"
    report = grade(tmp_path / "in", quiz, out, worksheet=worksheet, sandbox=HAS_SANDBOX)
    assert "late: 1" in report and "upload" not in report.replace(str(out), "")
    assert not [*out.glob("upload.csv"), *out.glob("*.zip")]
    Window(out).enter({ROW_C: {"total": "0"}})
    by_email = {"Student D (d@example.org)/quiz.ipynb": solved(quiz, CHOICE)}
    rows = run((A, RATE), (B, RATE), (C, RATE), others=by_email, worksheet=GRADES)
    assert list(totals(rows).values()) == ["2", "2", "2", "1"]
    assert list(notes(out).values()) == ["", "", "changed_total", ""]


def test_a_zero_for_an_absence_on_canvas_is_not_uploaded_once_work_has_come(run, out):
    run((A, RATE), worksheet=CANVAS)
    Window(out).enter({"B, Student (12)": {"total": "0"}})
    run((A, RATE), (B, RATE), worksheet=CANVAS)
    assert notes(out)[ROW_B] == "same_person" and into_canvas(out) == {11: "2"}
