"""The upload, tried on small models of the importers of Moodle and Canvas."""

import shutil
import zipfile
from datetime import datetime

import pytest
from grading_kit import (
    CHOICE,
    HAS_SANDBOX,
    PROOF,
    QUIZ,
    RATE,
    Teacher,
    Window,
    feedback,
    graded,
    hand_in,
    notes,
    read_csv,
    solved,
    statuses,
)

from coursetools.grading.batch import grade
from coursetools.grading.mark.results import load_results
from coursetools.grading.platforms import read_worksheet
from coursetools.grading.release.publish import release
from coursetools.grading.release.record import load_release
from coursetools.grading.release.roster import read_roster

MOODLE = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    "Participant 11,Student A,Submitted for grading - 2 hours late,,14.00,-,- good\n"
    "Participant 12,Student A,Submitted for grading,,14.00,-,\n"
    "Participant 13,Student C,No submission,,14.00,-,\n"
)
MOODLE_FRENCH = (
    "Identifiant,Nom complet,Statut,Note,Note maximale,Dernière modification (note)\n"
    'Participant11,Student A,Remis - En retard de 2 h,,"14,00","lundi 3 février 2025, 10:00"\n'
    'Participant12,Student A,Remis,,"14,00",-\n'
)
MOODLE_TEAMS = (
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 11,Ann A,Team A,,7,-\nParticipant 12,Bob B,Team A,,7,-\n"
    "Participant 13,Cyd C,Team_B?,,7,-\nParticipant 14,Dan D,Team_B?,,7,-\n"
    "Participant 15,Eve E,Team C,,7,-\n"
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Essay (70),Quiz (71),Current Score\n"
    "    Points Possible,,,,5.00,14.00,(read only)\n"
    '"A, Student",11,007,x,4.00,,80\n"B, Student",12,008,x,,,\n'
    '"C, Student",13,009,x,,EX,\n"Student, Test",14,,x,,,\n'
)
CANVAS_SPLIT_NAMES = (
    "LastName,FirstName,ID,SIS Login ID,Section,Quiz (71)\n,,,,,Manual Posting\n"
    "    Points Possible,,,,,14.00\nA,Student,11,a,x,\nB,Student,12,b,x,\nStudent,Test,14,t,x,\n"
)


def into_moodle(out):
    """The cells that Moodle would apply today, when every student has a grade record."""
    applied = {}
    for row in read_csv(out / "upload.csv"):
        who, _, grade, date, *others = row.values()
        assert not others
        if datetime.strptime(date, "%Y-%m-%d %H:%M") > datetime.now() and grade:
            applied[int(who.removeprefix("Participant"))] = grade
    return applied


def into_canvas(out):
    """Canvas applies every cell of an assignment's column, blank or not."""
    points, *rows = read_csv(out / "upload.csv")
    headers = list(points)
    assert "Points Possible" in points[headers[0]]
    assert headers[headers.index("Section") + 1 :] == ["Quiz (71)"]
    return {int(row["ID"]): row["Quiz (71)"] for row in rows}


@pytest.fixture
def run(quiz, tmp_path, out):
    def run(worksheet, files=None, release_folder=quiz, **options):
        notebooks = {
            name: solved(quiz, given) if isinstance(given, dict) else given
            for name, given in (files or {}).items()
        }
        path = hand_in(tmp_path, {"w.csv": worksheet}) / "w.csv"
        folder = hand_in(tmp_path / "in", notebooks)
        return graded(folder, release_folder, out, worksheet=path, **options)

    return run


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/quiz.ipynb"


@pytest.mark.parametrize(
    ("worksheet", "late"), [(MOODLE, "2 hours late"), (MOODLE_FRENCH, "En retard de 2 h")]
)
def test_moodle_gets_the_final_grades_and_their_pages_and_nothing_else(run, out, worksheet, late):
    rows = run(worksheet, {moodle("Student A", 11): CHOICE, moodle("Student A", 12): PROOF})
    assert into_moodle(out) == {11: "2"}
    assert [row["handed_in_late"] for row in rows.values()][:2] == [late, ""]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    page = feedback(out, rows["Student A (11)"])
    assert pages == {"Participant_11_assignsubmission_file_/feedback.html": page}


@pytest.mark.parametrize(
    "worksheet", [CANVAS, CANVAS.replace(",11,", ",11.0,"), CANVAS_SPLIT_NAMES]
)
def test_canvas_gets_one_column_of_final_grades(run, out, worksheet):
    files = {"astudent_LATE_11_90_q.ipynb": CHOICE, "bstudent_12_91_q.ipynb": PROOF}
    rows = run(worksheet, files | {"cstudent_13_92_q.ipynb": RATE})
    assert into_canvas(out) == {11: "2"}  # 13 is excused, or unknown
    unknown = "not_listed" if worksheet == CANVAS_SPLIT_NAMES else ""
    assert list(notes(out).values()) == ["", "to_mark", unknown]
    assert not (out / "upload.csv").read_text("utf-8").startswith("\ufeff")
    assert [row["handed_in_late"] for row in rows.values()] == ["x", "", ""]


@pytest.mark.parametrize(
    ("status", "lateness"),
    [
        ("Submitted for grading - 1 day 2 hours late", "1 day 2 hours late"),
        ("Submitted for grading - 5 mins 1 sec late - Released -  - ", "5 mins 1 sec late"),
        ("Draft (not submitted) - 2 hours late -", "2 hours late"),
        ("Remis pour évaluation - En retard de 3 jours - Noté", "En retard de 3 jours"),
        ("Submitted for grading -  -", ""),
        ("Submitted for grading - Assignment was submitted 2 hours early", ""),
        ("No submission - Assignment is overdue by: 3 days", ""),
        ("Pas de travail remis - Le devoir est en retard de 3 jours", ""),
        ("Submitted for grading - Extension granted until: Monday, 3 February 2025, 10:00", ""),
    ],
)
def test_only_late_work_is_late_in_moodles_status(tmp_path, status, lateness):
    hand_in(tmp_path, {"w.csv": MOODLE.replace("No submission", f'"{status}"')})
    listed = read_worksheet(tmp_path / "w.csv", "quiz", None).participants["13"]
    assert (listed.lateness, listed.is_late) == (lateness, bool(lateness))


@pytest.mark.parametrize(
    "header", ["Last modified (submission)", "Dernière modification (travail remis)"]
)
def test_a_row_tells_when_and_how_late_its_files_came(run, out, header):
    monday = "Monday, 3 February 2025, 10:00"
    worksheet = (
        f"Identifier,Full name,Group,Status,Grade,Maximum Grade,{header}\n"
        f'Participant 1,S1,Red,Submitted - Extension granted until: Friday,,7,"{monday}"\n'
        f'Participant 2,S2,Red,Submitted - 2 hours late,,7,"{monday}"\n'
        "Participant 3,S3,,No submission,,7,-\n"
        f'Participant 4,S4,,Submitted - 2 hours late,,7,"{monday}"\n'
    )
    run(worksheet, {moodle("Red", 9): RATE, "S3.ipynb": RATE})
    entries = load_results(out).entries
    assert {one.label: (one.is_late, one.lateness, one.handed_in_at) for one in entries} == {
        "Red (9)": (True, "2 hours late", monday),
        "S3": (False, "", ""),
        "S4 (4)": (False, "", ""),
    }


def test_canvas_grade_books_serve_as_rosters(tmp_path):
    hand_in(tmp_path, {"1.csv": CANVAS, "2.csv": CANVAS_SPLIT_NAMES})
    assert list(read_roster(tmp_path / "1.csv")) == ["11", "12", "13"]
    assert read_roster(tmp_path / "2.csv") == {"11": "A Student", "12": "B Student"}


def test_hindi_and_thai_names_reach_canvas(run, out):
    worksheet = CANVAS.replace("A, Student", "शर्मा, राम").replace("B, Student", "สมศักดิ์")
    run(worksheet, {"शर्माराम_11_90_q.ipynb": CHOICE, "สมศักดิ์_12_91_q.ipynb": RATE})
    assert into_canvas(out) == {11: "2", 12: "4"}


def test_a_moodle_team_is_known_by_its_name_and_never_by_its_number(run, out):
    rows = run(MOODLE_TEAMS, {moodle("Team A", 13): CHOICE, moodle("Team B", 12): RATE})
    assert into_moodle(out) == {11: "1", 12: "1", 13: "2", 14: "2"}
    assert {label: (row["members"], statuses(row)) for label, row in rows.items()} == {
        "Eve E (15)": ("", ["missing"]),
        "Team A (13)": ("Ann A + Bob B", ["ok"]),
        "Team B (12)": ("Cyd C + Dan D", ["ok"]),
    }
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert b"Team B" in archive.read("Participant_13_assignsubmission_file_/feedback.html")


def test_a_folder_with_the_number_of_somebody_else_stays_out(run, out):
    run(MOODLE, {moodle("Team A", 13): CHOICE})
    assert notes(out)["Team A (13)"] == "other_name" and into_moodle(out) == {}
    Teacher(out).press("k")
    assert into_moodle(out) == {13: "2"}


def test_a_team_works_on_the_copy_of_any_of_its_members(run, out, tmp_path):
    own = tmp_path / "own"
    release(str(QUIZ), own, hand_in(tmp_path, {"w.csv": MOODLE_TEAMS}) / "w.csv")
    stamps = {moodle("Team A", 13): "12", moodle("Team B", 12): "15"}
    rows = run(MOODLE_TEAMS, {name: solved(own, RATE, who) for name, who in stamps.items()}, own)
    assert into_moodle(out) == {11: "2", 12: "2"}
    assert {label: (row["roster_id"], statuses(row)) for label, row in rows.items()} == {
        "Eve E (15)": ("15", ["missing"]),
        "Team A (13)": ("11 + 12", ["ok"]),
        "Team B (12)": ("13 + 14", ["confirm"]),
    }


def test_a_canvas_group_sends_one_file_and_all_its_members_get_the_grade(run, out, tmp_path):
    teams = (
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"A, Student",11,007,a,x,Group 1,5,\n"B, Student",12,008,b,x,Group 1,5,\n'
        '"C, Student",13,009,c,x,,,\n'
    )
    run(CANVAS, {"group1_12_90_q.ipynb": RATE})
    assert notes(out)["group1 (12)"] == "other_name" and into_canvas(out) == {}
    rows = run(CANVAS, teams=hand_in(tmp_path, {"t.csv": teams}) / "t.csv")
    assert into_canvas(out) == {11: "4", 12: "4"}
    assert list(rows) == ["C, Student (13)", "group1 (12)"]


def test_a_plain_folder_declares_pairs_by_name_by_id_or_in_a_file(run, out, tmp_path):
    worksheet = MOODLE_TEAMS.replace("Group", "Room") + "Participant 16,Fay F,,,7,-\n"
    teams = hand_in(tmp_path, {"t.csv": "Nom;Binôme\nEve E;Été\nFay F;ÉTÉ\n"}) / "t.csv"
    files = {"A Ann + bob b.ipynb": CHOICE, "13+14/q.ipynb": RATE, "Fay F.ipynb": CHOICE | RATE}
    run(worksheet, files, teams=teams)
    assert into_moodle(out) == {11: "1", 12: "1", 13: "2", 14: "2", 15: "3", 16: "3"}
    run(worksheet, {"Bob B.ipynb": RATE, "Nobody + Someone.ipynb": RATE}, teams=teams)
    assert set(into_moodle(out)) == {13, 14, 15, 16}
    assert notes(out)["Bob B"] == "same_person"
    assert notes(out)["Nobody + Someone"] == "unknown_member"
    Window(out).enter({"Bob B": {"status": "ok"}})
    run(worksheet, teams=teams)
    assert into_moodle(out)[12] == "2" and 11 not in into_moodle(out)
    Window(out).enter({"A Ann + bob b": {"status": "ok"}})
    run(worksheet, teams=teams)
    assert into_moodle(out)[11] == "1" and 12 not in into_moodle(out)


def test_a_folder_may_bear_a_student_number_or_an_address_that_one_participant_has(run, out):
    worksheet = (
        "Identifier,Full name,ID number,Email address,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 1,S1,007,a@example.org,,7,-\nParticipant 2,S2,008,b@example.org,,7,-\n"
        "Participant 3,S3,008,c@example.org,,7,-\n"
    )
    run(worksheet, {"007.ipynb": RATE, "008.ipynb": RATE, "C@example.org.ipynb": CHOICE})
    assert into_moodle(out) == {1: "2", 3: "1"} and notes(out)["008"] == "not_listed"


def test_a_namesakes_copy_waits_for_the_teacher_with_the_points_it_earns(run, out, tmp_path):
    own = tmp_path / "own"
    release(str(QUIZ), own, hand_in(tmp_path, {"w.csv": MOODLE}) / "w.csv")
    m, rate = load_release(own).paper("11").draws["right_count"].cases[0]
    notebook = solved(own, {"right_count": f"right_count = round({m} * (1 - {rate}))"}, "11")
    row = run(MOODLE, {moodle("Student A", 12): notebook}, own)["Student A (12)"]
    assert (row["total"], row["roster_id"], statuses(row)) == ("1", "12", ["confirm"])
    assert into_moodle(out) == {}
    Window(out).enter({"Student A (12)": {"status": "ok"}})
    run(MOODLE, {}, own)
    assert into_moodle(out) == {12: "2"}


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_zero_for_an_absent_student_is_uploaded_until_a_notebook_comes(
    run, out, tmp_path, with_roster
):
    own, worksheet = tmp_path / "own", hand_in(tmp_path, {"w.csv": MOODLE}) / "w.csv"
    release(str(QUIZ), own, worksheet if with_roster else None)
    rows = run(MOODLE, {"Student A_12_assignsubmission_file/a.pdf": ""}, own)
    assert {label: statuses(row) for label, row in rows.items()} == {
        "Student A (11)": ["missing"],
        "Student A (12)": ["unreadable"],
        "Student C (13)": ["missing"],
    }
    Window(out).enter({"Student A (12)": {"total": "0"}, "Student C (13)": {"total": "0"}})
    page = feedback(out, run(MOODLE, {}, own)["Student C (13)"])
    assert into_moodle(out) == {12: "0", 13: "0"}
    assert "Total: 0 /" in page and "Nothing was handed in" in page and "To be marked" not in page
    late = {moodle("Student C", 13): solved(own, RATE, "13" if with_roster else "")}
    assert "changed" in statuses(run(MOODLE, late, own)["Student C (13)"])
    assert into_moodle(out) == {12: "0"}
    Teacher(out).press("k")
    assert into_moodle(out) == {12: "0", 13: "4"}


def test_marks_given_blind_stay_when_the_names_are_revealed(run, out, tmp_path):
    run(MOODLE, {moodle("Participant", 12): PROOF})
    Window(out).enter({"Participant (12)": {"unbiased_proof": "2"}})
    shutil.rmtree(tmp_path / "in")
    assert len(run(MOODLE, {moodle("Student A", 12): PROOF})) == 3
    assert into_moodle(out) == {12: "4"}


def test_grading_without_the_worksheet_leaves_no_upload(quiz, run, out, tmp_path):
    run(MOODLE, {moodle("Student A", 11): CHOICE})
    assert list(graded(tmp_path / "in", quiz, out)) == ["Student A (11)"]
    assert not [*out.glob("upload.csv"), *out.glob("*.zip")]
    assert len(list(out.glob("feedback/*"))) == 1


@pytest.mark.parametrize("worksheet", [MOODLE, CANVAS])
def test_a_scale_that_cannot_be_read_is_not_guessed(quiz, tmp_path, worksheet):
    hand_in(tmp_path, {"in/a.pdf": "", "w.csv": worksheet.replace("14.00", "n/a")})
    with pytest.raises(ValueError, match="no maximum grade"):
        graded(tmp_path / "in", quiz, tmp_path / "out", worksheet=tmp_path / "w.csv")


@pytest.mark.parametrize("title", ["Test", "Quiz warm-up"])
def test_a_column_is_never_guessed(run, out, title):
    worksheet = CANVAS.replace("Quiz", title)
    with pytest.raises(ValueError, match=rf"--column.*'Essay \(70\)', '{title} \(71\)'"):
        run(worksheet, {"astudent_11_90_q.ipynb": CHOICE})
    run(worksheet, column=title.lower())
    assert read_csv(out / "upload.csv")[1][f"{title} (71)"] == "2"


def test_those_in_no_moodle_group_do_not_share_a_grade(run, out):
    worksheet = MOODLE_TEAMS.replace("Team A", "Groupe par défaut")
    run(worksheet, {"Groupe par défaut_assignsubmission_file/q.ipynb": RATE})
    found = notes(out)
    assert found["Groupe par défaut"] == "no_group"
    assert found["Ann A (11)"] == found["Bob B (12)"] == "missing"
    Teacher(out).press("k")
    assert into_moodle(out) == {}


def with_grades(*grades, can_change="Yes"):
    """Moodle's worksheet for participants 1, 2, …, with the grades that they have there."""
    header = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    rows = (f"Participant {n},S{n},{had},7.00,{can_change},-\n" for n, had in enumerate(grades, 1))
    return header + "".join(rows)


def summary(out):
    return (out / "summary.html").read_text("utf-8")


def test_a_grade_set_on_moodle_is_never_replaced_and_ours_is(run, out):
    run(with_grades("", "", "6.00", "1.00"), {moodle(f"S{n}", n): CHOICE for n in (1, 2, 3, 4)})
    assert into_moodle(out) == {1: "1", 2: "1", 4: "1"}
    assert "S3 (3) has 6.00 there and 1 here" in summary(out)
    better = {moodle(f"S{n}", n): RATE for n in (1, 2, 3, 4)}
    for _ in range(2):  # 2 was raised by hand after the upload; 4 had its 1 from somebody else
        run(with_grades("1.00", "1.50", "6.00", "1.00"), better)
        assert into_moodle(out) == {1: "2"}
    run(with_grades("2.00", "", "", ""))
    assert into_moodle(out) == dict.fromkeys((1, 2, 3, 4), "2")
    run(with_grades("1.00", "2.00", "2.00", "2.00"))  # put back by hand
    assert list(into_moodle(out)) == [2, 3, 4]


def test_a_grade_that_passed_through_the_desk_was_never_ours(run, out):
    run(with_grades(""), {moodle("S1", 1): PROOF})
    Teacher(out).press("a", "1")
    run(with_grades("2.00"))
    assert into_moodle(out) == {}
    run(with_grades("1.00"))
    assert into_moodle(out) == {1: "1"}


def test_a_grade_set_on_canvas_is_never_replaced_and_a_penalty_is_pointed_out(run, out):
    worksheet = CANVAS.replace("008,x,,,", "008,x,,9.00,")
    run(worksheet, {"astudent_LATE_11_90_q.ipynb": RATE, "bstudent_12_91_q.ipynb": RATE})
    assert into_canvas(out) == {11: "4"} and "late policy" not in summary(out)
    Teacher(out).press("l", points="1")
    assert into_canvas(out) == {11: "2"} and "second time for: A, Student (11)" in summary(out)


def test_a_locked_grade_is_left_out_and_a_zero_is_listed(quiz, run, out, tmp_path):
    run(with_grades("", can_change="No"), {moodle("S1", 1): CHOICE})
    report = grade(tmp_path / "in", quiz, out, worksheet=tmp_path / "w.csv", sandbox=HAS_SANDBOX)
    assert "filled in: 0," in report and "locked or excused on the platform: S1 (1)" in report
    run(with_grades(""), {moodle("S1", 1): {"honest_error": "honest_error = 'a'"}})
    assert into_moodle(out) == {1: "0"} and "may ignore: S1 (1)" in summary(out)


@pytest.mark.parametrize("status", ["Draft (not submitted)", "Brouillon (non remis)"])
def test_a_draft_is_asked_about(run, out, status):
    run(MOODLE.replace("No submission", status), {moodle("Student C", 13): RATE})
    assert notes(out)["Student C (13)"] == "draft" and into_moodle(out) == {}


def test_a_canvas_group_may_have_digits_and_underscores_in_its_name(run, out, tmp_path):
    people = {1: "Team_1", 2: "2", 11: "Team_1", 12: "2"}
    worksheet = "Student,ID,Section,Quiz (71)\n    Points Possible,,,7\n"
    worksheet += "".join(f"S{who},{who},x,\n" for who in people)
    teams = "name,canvas_user_id,group_name\n" + "".join(
        f"S{n},{n},{t}\n" for n, t in people.items()
    )
    files = {"team_1_11_90_q.ipynb": CHOICE, "2_12_91_q.ipynb": RATE}
    run(worksheet, files, teams=hand_in(tmp_path, {"t.csv": teams}) / "t.csv")
    assert into_canvas(out) == {1: "1", 11: "1", 2: "2", 12: "2"}


@pytest.mark.parametrize("through_moodle", [False, True])
def test_a_roster_and_a_platform_are_not_matched_by_number(run, out, tmp_path, through_moodle):
    own = tmp_path / "own"
    release(str(QUIZ), own, hand_in(tmp_path, {"r.csv": "id\n1\n2\n3\n"}) / "r.csv")
    worksheet = with_grades("", "", "", "").replace("Participant 1,S1,,7.00,Yes,-\n", "")
    name = moodle("S3", 3) if through_moodle else "2.ipynb"
    run(worksheet, {name: solved(own, RATE, "2")}, own)
    Window(out).enter({"1": {"total": "0"}, "3": {"total": "0"}})
    assert into_moodle(out) == ({3: "2"} if through_moodle else {})
    assert notes(out).get("2") == (None if through_moodle else "not_listed")


@pytest.mark.parametrize("with_worksheet", [False, True])
def test_a_submission_of_no_team_is_asked_about_and_the_team_is_missing(
    quiz, out, tmp_path, with_worksheet
):
    teams = "name,team\nS1,Red\nS2,Red\nS3,Blue\nS4,Blue\nS5,\n"
    hand_in(tmp_path, {"t.csv": teams, "w.csv": with_grades(*[""] * 5)})
    notebooks = {f"{name}.ipynb": solved(quiz, RATE) for name in ("red", "Bleu", "S5")}
    worksheet = tmp_path / "w.csv" if with_worksheet else None
    folder = hand_in(tmp_path / "in", notebooks)
    rows = graded(folder, quiz, out, teams=tmp_path / "t.csv", worksheet=worksheet)
    assert notes(out) == {"Bleu": "no_team", "Blue": "missing", "red": "", "S5": ""}
    assert rows["Blue"]["members"] == "S3 + S4"


def test_a_stamp_is_asked_about_if_the_name_or_the_blind_number_differs(run, out, tmp_path):
    own, worksheet = tmp_path / "own", with_grades("", "", "")
    release(str(QUIZ), own, hand_in(tmp_path, {"w.csv": with_grades("", "")}) / "w.csv")
    files = {"Ss1.ipynb": solved(own, RATE, "2"), moodle("Participant", 2): solved(own, RATE, "1")}
    run(worksheet, files, own)
    assert all("only_stamp" in notes(out)[row] for row in ("Ss1", "Participant (2)"))
    assert into_moodle(out) == {}


def test_a_canvas_group_named_by_a_number_is_not_that_user(run, out):
    run(CANVAS, {"12_11_90_q.ipynb": RATE})
    assert notes(out)["12 (11)"] == "other_name" and into_canvas(out) == {}


def test_with_no_list_a_pair_and_one_of_its_members_are_still_rivals(plain_class, out):
    plain_class(**{"007 + 008": RATE, "008": CHOICE, "009": RATE})
    assert notes(out) == {"007 + 008": "same_person", "008": "same_person", "009": ""}
