"""Whatever two markers, the students and the machine do in turn, grades follow a simple model.

`SEQUENCES=100 pytest tests/grading/test_marks_in_sequence.py` tries more of them.
"""

import os
import random
import shutil
from contextlib import suppress
from dataclasses import dataclass

import pytest
from grading_kit import Teacher, Window, graded, hand_in, imported, proof, solved, uploaded

STUDENTS = {11: "Ann", 12: "Bob", 13: "Cyd"}
WORKSHEET = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n" + "".join(
    f"Participant {number},{name},,7,-\n" for number, name in STUDENTS.items()
)
CARDS = {"total": 0, "honest_error": 3, "unbiased_proof": 4}
QUESTIONS = ("honest_error", "unbiased_proof")


def label(number):
    return f"{STUDENTS[number]} ({number})"


@dataclass(frozen=True, eq=False)
class Given:
    """A number that somebody typed, what it was about, and all that they had seen before."""

    who: int
    column: str
    points: float
    about: object
    after: frozenset


class Copy:
    """A folder of results, and its model: what each marker's file holds, and the work graded."""

    def __init__(self, out, author):
        self.out, self.author = out, author
        self.files, self.work = {"": frozenset(), "Aide": frozenset()}, {}

    @property
    def known(self):
        return self.files[""] | self.files["Aide"]

    def add(self, *given):
        self.files[self.author] |= set(given)

    def standing(self, who, column):
        theirs = [one for one in self.known if (one.who, one.column) == (who, column)]
        return [one for one in theirs if not any(one in other.after for other in theirs)]

    def answer(self, who, column):
        return self.work[who][QUESTIONS.index(column)]

    def points(self, who, column):
        """None if somebody must still mark it."""
        answer, standing = self.answer(who, column), self.standing(who, column)
        if not standing and column == "honest_error":
            return int(answer == "b")
        if not standing:
            return None if answer else 0
        is_valid = len(standing) == 1 and standing[0].about == answer
        return standing[0].points if is_valid else None

    def earned(self, who):
        return round(sum(self.points(who, column) or 0 for column in QUESTIONS), 2)

    def about(self, who, column):
        return (self.work[who], self.earned(who)) if column == "total" else self.answer(who, column)

    def final(self, who):
        totals, marks = self.standing(who, "total"), [self.points(who, q) for q in QUESTIONS]
        if any(len(self.standing(who, column)) > 1 for column in CARDS):
            return None
        if totals:
            return totals[0].points if totals[0].about == self.about(who, "total") else None
        return None if None in marks else sum(marks)

    def check(self):
        rows = Window(self.out).rows
        for who in STUDENTS:
            for column in QUESTIONS:
                cell = rows[label(who)][column]
                assert (float(cell) if cell else None) == self.points(who, column)
        final = {who: self.final(who) for who in STUDENTS if self.final(who) is not None}
        assert uploaded(self.out) == pytest.approx(final)

    def desk(self):
        return Teacher(self.out, self.author)

    def catch_up(self):
        session = self.desk().session
        session.catch_up()
        assert not session.trouble
        self.check()


class Class:
    def __init__(self, quiz, folder, rng, monkeypatch):
        self.quiz, self.folder, self.rng, self.monkeypatch = quiz, folder, rng, monkeypatch
        self.teacher, self.aide = Copy(folder / "out", ""), Copy(folder / "aide", "Aide")
        self.windows, self.backups = [], []
        self.numbers = iter(rng.sample(range(1, 100), 99))  # no mark is ever typed twice
        hand_in(folder, {"w.csv": WORKSHEET})
        for who in STUDENTS:
            self.hand_in(who)
        self.grade()
        shutil.copytree(self.teacher.out, self.aide.out)
        self.aide.work = dict(self.teacher.work)
        self.aide.catch_up()
        self.mark_at_a_desk(self.teacher, may_undo=False)

    def run(self):
        graded(self.folder / "in", self.quiz, self.teacher.out, worksheet=self.folder / "w.csv")

    def grade(self):
        self.run()
        self.teacher.check()

    def hand_in(self, who):
        work = self.rng.choice("ab"), self.rng.choice(["", "First.", "Second."])
        answers = {"honest_error": f"honest_error = {work[0]!r}"}
        notebook = solved(self.quiz, answers | (proof(work[1]) if work[1] else {}))
        path = f"{STUDENTS[who]}_{who}_assignsubmission_file/q.ipynb"
        hand_in(self.folder / "in", {path: notebook})
        self.teacher.work[who] = work

    def resubmit(self):
        self.hand_in(self.rng.choice(list(STUDENTS)))
        if self.rng.random() < 0.5:
            self.kill_a_run()
        self.grade()

    def kill_a_run(self):
        """Stop it just before one of its writes to the disk."""
        writes, replace = iter(range(self.rng.randrange(14), -1000, -1)), os.replace

        def fatal(*arguments):
            if next(writes) <= 0:
                raise KeyboardInterrupt
            replace(*arguments)

        with self.monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(os, "replace", fatal)
            self.run()

    def draw(self):
        who, column = self.rng.choice(list(STUDENTS)), self.rng.choice(list(CARDS))
        above_any_sum = 4 if column == "total" else 0
        return who, column, round(next(self.numbers) / 100 + above_any_sum, 2)

    def is_undone(self, copy):
        if self.rng.random() > 0.2:
            return False
        copy.desk().press("u")
        return True

    def mark_at_a_desk(self, copy=None, may_undo=True):
        copy = copy or self.rng.choice([self.teacher, self.aide])
        who, column, points = self.draw()
        desk = copy.desk().find(STUDENTS[who], CARDS[column]).press("p", points=str(points))
        if not (may_undo and self.is_undone(copy)):
            copy.add(Given(who, column, points, copy.about(who, column), copy.known))
        copy.check()
        return desk

    def open_a_window(self, in_place=False):
        shown = Copy(None, "")
        shown.files, shown.work = dict(self.teacher.files), dict(self.teacher.work)
        self.windows.append((Window(self.teacher.out, in_place), shown))
        self.type_in(*self.windows[-1])

    def type_in_the_export_itself(self):
        self.open_a_window(in_place=True)
        self.windows.pop()

    def type_in_an_old_window(self):
        if self.windows:
            self.type_in(*self.rng.choice(self.windows))

    def type_in(self, window, shown):
        who, column, points = self.draw()
        window.save({label(who): {column: f"{points:.2f}".replace(".", ",")}})
        if window.path.name == "grades.csv":
            with pytest.raises(ValueError, match="--import"):
                self.run()
        imported(self.teacher.out, window.path)
        given = Given(who, column, points, shown.about(who, column), shown.known)
        shown.add(given)
        self.teacher.add(given)
        self.teacher.check()

    def import_an_old_window_again(self):
        if self.windows:
            assert "nothing new" in self.rng.choice(self.windows)[0].enter()

    def import_the_aides_folder(self):
        is_new = "nothing new" not in imported(self.teacher.out, self.aide.out)
        if not (is_new and self.is_undone(self.teacher)):
            self.teacher.add(*self.aide.known - self.teacher.known)
        self.teacher.check()

    def sync(self):
        """One marker's files reach the other. Their journal arrives half written first."""
        source, target = self.rng.sample([self.teacher, self.aide], 2)
        for path in source.out.glob("marks-*" if source.author else "marks.jsonl"):
            content = path.read_bytes()
            (target.out / path.name).write_bytes(content[: self.rng.randrange(len(content))])
            target.desk()
            (target.out / path.name).write_bytes(content)
        target.files[source.author] = source.files[source.author]
        not_theirs = ["marks*", ".*.lock"]
        if source is self.teacher:
            not_theirs.append(".coursekit-results-*")
            target.work = dict(source.work)
        else:
            not_theirs += ["answers.json", ".coursekit-results.json"]
        ignored = shutil.ignore_patterns(*not_theirs)
        shutil.copytree(source.out, target.out, ignore=ignored, dirs_exist_ok=True)
        target.catch_up()

    def back_up(self):
        self.backups.append(
            ((self.teacher.out / "marks.jsonl").read_bytes(), self.teacher.files[""])
        )

    def restore_a_backup(self):
        if self.backups:
            content, self.teacher.files[""] = self.rng.choice(self.backups)
            (self.teacher.out / "marks.jsonl").write_bytes(content)
            self.windows.clear()
            self.grade()

    def copy_an_old_folder_under_the_open_desk(self):
        old = shutil.copytree(self.teacher.out, self.folder / "old")
        desk = self.mark_at_a_desk(self.teacher, may_undo=False)
        shutil.copytree(old, self.teacher.out, dirs_exist_ok=True)
        shutil.rmtree(old)
        desk.session.catch_up()
        self.teacher.check()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 3))))
def test_marks_and_upload_follow_the_model(quiz, tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    course = Class(quiz, tmp_path, rng, monkeypatch)
    steps = {
        course.resubmit: 2,
        course.mark_at_a_desk: 5,
        course.open_a_window: 2,
        course.type_in_the_export_itself: 1,
        course.type_in_an_old_window: 3,
        course.import_an_old_window_again: 1,
        course.import_the_aides_folder: 2,
        course.sync: 3,
        course.back_up: 2,
        course.restore_a_backup: 1,
        course.copy_an_old_folder_under_the_open_desk: 1,
    }
    for step in rng.choices(list(steps), list(steps.values()), k=40):
        step()
    course.grade()
    out, names = course.teacher.out, ("grades.csv", "upload.csv", "feedback.zip", "summary.html")
    before = [(out / name).read_bytes() for name in names]
    shutil.rmtree(out / ".progress")
    course.grade()
    assert [(out / name).read_bytes() for name in names] == before
