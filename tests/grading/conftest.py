import pytest
from grading_kit import QUIZ, graded, hand_in, solved

from coursetools.grading.release.publish import release

WORKSHEET = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n"


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    release(str(QUIZ), folder, lang="en")
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def moodle_class(quiz, tmp_path, out):
    """Hand in notebooks through Moodle, by participant, and grade the class."""
    listed = {}

    def run(work, absent=(), late=()):
        listed.update({who: "2 hours late" if who in late else "" for who in [*work, *absent]})
        rows = (f"Participant {who},Zed{who},{status},,7,-\n" for who, status in listed.items())
        files = {
            f"in/Zed{who}_{who}_assignsubmission_file/q.ipynb": (
                given if isinstance(given, str) else solved(quiz, given)
            )
            for who, given in work.items()
        }
        hand_in(tmp_path, files | {"w.csv": WORKSHEET + "".join(rows)})
        return graded(tmp_path / "in", quiz, out, worksheet=tmp_path / "w.csv")

    return run


@pytest.fixture
def plain_class(quiz, tmp_path):
    """Hand in these answers, by student, and grade the class."""

    def run(**answers):
        notebooks = {f"{name}.ipynb": solved(quiz, given) for name, given in answers.items()}
        return graded(hand_in(tmp_path / "in", notebooks), quiz, tmp_path / "out")

    return run
