"""The outline, the teacher's course file, and the notebooks that are fitted to them."""

import json
import re
import shutil

import nbformat
import pytest
from grading_kit import hand_in
from hypothesis import given, settings
from hypothesis import strategies as st
from sheet_kit import changed

from coursekit.common.outline import NOTEBOOKS, SHEETS, course_folder, lesson_sources, outline
from coursekit.questions.progress import follow_course_of
from coursekit.questions.revision import Revision
from coursetools.cli import main
from coursetools.course.assembly import using_course, using_folder
from coursetools.course.course_file import read_course_file
from coursetools.course.drafts import draft
from coursetools.course.fitting import fit
from coursetools.site.downloads import colab_address

OURS = list(lesson_sources())
SOME_LESSONS = st.lists(st.sampled_from(OURS), min_size=1, max_size=5, unique=True)


def course_file(folder, content):
    return hand_in(folder, {"course.toml": content}) / "course.toml"


def test_our_outline_names_every_lesson_once_with_its_question():
    course = outline()
    assert [name for part in course.parts for name in part.lessons] == course.lessons
    assert course.lessons == sorted(path.stem for path in NOTEBOOKS.glob("src/[0-9]*"))
    assert list(course.questions) == course.lessons
    assert all((SHEETS / f"{lab}.py").is_file() for lab in course.labs)


@settings(max_examples=12)
@given(SOME_LESSONS, st.sampled_from(["en", "fr"]))
def test_any_choice_of_lessons_is_linked_in_its_order(tmp_path_factory, lessons, lang):
    file = course_file(tmp_path_factory.mktemp("course"), f"{lessons = }\nlanguages = [{lang!r}]")
    with using_course(file, tell=lambda _: None):
        folder = course_folder()
        assert [name for part in outline().parts for name in part.lessons] == lessons
        for path in folder.glob("*/*.ipynb"):
            notebook = nbformat.read(path, 4)
            prose = "\n".join(cell.source for cell in notebook.cells)
            for link in re.findall(r"\]\(([\w./]+\.ipynb)", prose):
                assert (path.parent / link).is_file(), (path.name, link)
            if path.stem in lessons:
                line = re.findall(r"\*\*(?:Next|Suite).*?\((\w+)\.ipynb", prose)
                assert line == lessons[lessons.index(path.stem) + 1 :][:1]
            fit(again := nbformat.read(path, 4), path.stem)
            assert again == notebook


@settings(max_examples=6)
@given(st.lists(st.tuples(SOME_LESSONS, st.booleans()), min_size=2, max_size=3))
def test_a_learners_folder_follows_each_change_and_keeps_their_work(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("course")
    mine, worked = folder / "mine", set()
    for lessons, works in steps:
        file = course_file(folder, f"{lessons = }\nlanguages = ['en']\n[labs]\n" + NO_LABS)
        assert main(["new", str(mine), "--course", str(file)]) == 0
        assert {path.stem for path in mine.glob("*/[0-9]*.ipynb")} == {*lessons, *worked}
        with using_folder(mine / ".course"):
            assert outline().lessons == lessons
        if works:
            hand_in(mine, {f"en/{lessons[0]}.ipynb": "my work"})
            worked.add(lessons[0])
    assert all((mine / f"en/{name}.ipynb").read_text("utf-8") == "my work" for name in worked)


NO_LABS = "".join(f"{lab} = []\n" for lab in outline().labs)


def test_a_saved_mock_exam_outlives_a_dropped_lesson_and_the_course_file(tmp_path, capsys):
    file = course_file(tmp_path, f"lessons = [3, 1]\n[labs]\n{NO_LABS}")
    main(["new", str(tmp_path / "mine"), "--course", str(file)])
    file.unlink()
    assert main(["new", str(tmp_path / "mine")]) == 0 and "is gone" in capsys.readouterr().out
    follow_course_of(tmp_path / "mine")
    exam = Revision("en").exam(lessons=[1, 2, 3, 4, 5, 6])
    exam.press("start")
    assert {one.lesson for one in exam.quiz.asked} == {"01_empirical_risk", "03_hoeffding"}
    with pytest.raises(ValueError, match="The lessons are: 1, 3"):
        Revision("en").exam(lessons=[1, 77])


def test_lessons_deleted_from_the_clone_are_dropped(tmp_path, monkeypatch):
    shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    monkeypatch.setattr("coursetools.course.assembly.NOTEBOOKS", tmp_path / "notebooks")
    for file in tmp_path.glob("notebooks/src/0[45]_*"):
        file.unlink()
    assert main(["new", str(tmp_path / "mine")]) == 0
    notebooks = "".join(path.read_text("utf-8") for path in tmp_path.glob("mine/en/*.ipynb"))
    assert "(06_leave_one_out.ipynb" in notebooks and not re.search(
        r"\(0[45]_\w+\.ipynb", notebooks
    )


def test_parts_stay_while_the_order_follows_them(tmp_path):
    def parts(content):
        with using_course(course_file(tmp_path, f'languages = "en"\n{content}')):
            return [(part.title, [int(n[:2]) for n in part.lessons]) for part in outline().parts]

    assert parts("lessons = [2, 1, 13]") == [("The chapter", [2, 1]), ("Electives", [13])]
    assert parts("lessons = [2, 13, 1]") == [("Lessons", [2, 13, 1])]
    own = 'parts = [{title = "A", lessons = [13]}, {title.en = "B", lessons = [2, 1]}]'
    assert parts(own) == [("A", [13]), ("B", [2, 1])]


@pytest.mark.parametrize(
    "content",
    [
        'lessons = ["03_hoeffding", "01_empirical_risk"]\nlanguages = ["en"]\nurl = "https://a.org/b/"',
        '\ufeffLessons = [3, "01"]\r\nLANGUAGES = "EN"\r\nurl = "https://a.org/b"\r\n',
        'lessons = [" 03_Hoeffding.py", "01_empirical_risk.ipynb"]\nlanguages = ["en", "en"]\n'
        'url = "https://a.org/b/index.html"',
    ],
)
def test_a_file_as_people_type_it(tmp_path, content):
    (tmp_path / "course.toml").write_bytes(content.encode())
    assert read_course_file(tmp_path / "course.toml", OURS).changes == {
        "lessons": ["03_hoeffding", "01_empirical_risk"],
        "languages": ["en"],
        "url": "https://a.org/b/",
    }


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("title = “Mine”", "not a TOML file"),
        ("lesson = []", "no key 'lesson'"),
        ("lessons = []", "lessons cannot be"),
        ('lessons = "03_hoeffding"', "lessons cannot be"),
        ('lessons = ["03_hoefding"]', "'03_hoefding' is not the name"),
        ("lessons = [3, 3]", "the same number"),
        ('languages = ["de"]', "languages cannot be"),
        ('url = "example.org"', "url cannot be"),
        ("url = 'https://a.org/\"+evil'", "url cannot be"),
        ('[labs]\ntitle = "Mine"', "labs cannot be"),
        ("parts = [{lessons = [1]}]", "parts cannot be"),
        ("title = 3", "title cannot be"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, capsys, content, said):
    assert (
        main(["new", str(tmp_path / "mine"), "--course", str(course_file(tmp_path, content))]) == 1
    )
    error = capsys.readouterr().err
    assert said in error and "course.toml" in error and not (tmp_path / "mine").exists()


@pytest.mark.parametrize("suffix", [".py", ".ipynb"])
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1 / 9 <", "1 / 2 <", "this assertion fails"),
        ("plt.show()", "plt.show(", "SyntaxError"),
        ("plt.show()", "open('wine.csv')", "a folder data beside the lesson"),
        ("def spread():", "def spread_():", "spread"),
        ("20_luck", "03_hoeffding", 'Write Practice("20_luck")'),
        ("Practice(", "print(", "looks like a graded sheet"),
    ],
)
def test_a_faulty_lesson_is_named_with_its_fault(tmp_path, suffix, old, new, said):
    draft("lesson", lesson := tmp_path / f"20_luck{suffix}")
    changed(lesson, old, new)
    file = course_file(tmp_path, 'lessons = [20]\nlanguages = ["en"]')
    with pytest.raises(ValueError, match=re.escape(said)) as raised, using_course(file):
        pass
    assert lesson.name in str(raised.value)
    if "1 / 9" in old:
        line = lesson.read_text("utf-8").partition("assert")[0].count("\n") + 1
        assert ("Line 2 of the cell" if suffix == ".ipynb" else f"Line {line}:") in str(
            raised.value
        )


def test_a_lesson_in_one_language_serves_a_course_in_two(tmp_path):
    hand_in(tmp_path, {"30_notes.py": "# %% [markdown]\n# # 30 · Notes\n#\n# Only prose.\n"})
    told = []
    with using_course(course_file(tmp_path, ""), told.append):
        assert outline().lessons == [*OURS, "30_notes"]
        assert "Only prose." in (course_folder() / "fr/30_notes.ipynb").read_text("utf-8")
        assert "(30_notes.ipynb)" in (course_folder() / f"fr/{OURS[-1]}.ipynb").read_text("utf-8")
    assert any("is in one language" in remark for remark in told)


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"url": "https://ana.github.io/risk/"}, "ana/risk/blob/gh-pages"),
        ({"url": "https://ana.github.io/"}, "ana/ana.github.io/blob/gh-pages"),
        ({"url": "https://ana.github.io/risk/2027/"}, "ana/risk/blob/gh-pages/2027"),
        ({"url": "https://a.org/", "github": "ana/risk/main/docs"}, "ana/risk/blob/main/docs"),
        ({"url": "https://ana.github.io/risk/", "github": ""}, None),
        ({"url": "https://ana.github.io.a.org/"}, None),
        ({"github": "ana/risk/main"}, None),  # its first cell would not know the site
    ],
)
def test_a_colab_link_is_given_where_the_address_allows_it(tmp_path, changes, place):
    with using_folder(hand_in(tmp_path, {"course.json": json.dumps(changes)})):
        expected = f"https://colab.research.google.com/github/{place}/fr/03_hoeffding.ipynb"
        assert colab_address("03_hoeffding", "fr") == (expected if place else "")
