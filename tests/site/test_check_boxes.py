"""A select_all in Chromium. No lesson has one, so it gets a page made of the same parts."""

import json

import pytest
from playwright.sync_api import expect

from coursekit.common.language import LANGUAGES, set_language, text
from coursetools.site.build import ASSETS
from coursetools.site.questions.recording import exercises
from coursetools.site.questions.view import Exercise, exercises_script
from coursetools.templating import document, render_macro

KEYS = r"""
from coursekit.questions import drill, select_all

primes = select_all(
    {"a": "2 is prime.", "c": ""},
    wrong={"b": "4 is a square."},
    statement="Which are prime?\n\n- **a.** two\n- **b.** four\n- **c.** five",
    explanation="Count the divisors.",
)
even = select_all(
    ["a", "b"],
    wrong={"c": "5 is odd."},
    statement="Which are even?\n\n- **a.** two\n- **b.** four\n- **c.** five",
)
odd = select_all(
    ["c"],
    wrong=dict.fromkeys("ab", "It is even."),
    statement="Which are odd?\n\n- **a.** two\n- **b.** four\n- **c.** five",
)
parity = drill(even, odd, recap=1, section="Parity")
"""


def page_of(name, lang, folder):
    """The address of a page that holds one question."""
    set_language(lang)
    recorded = exercises(dict.fromkeys(LANGUAGES, KEYS))[lang]
    question = recorded["questions"][name]
    exercise = Exercise(name, question["role"], question["draws"], runs=False)
    scripts = [
        f"const SAY = {json.dumps({'pick': text('site.say_pick')})};",
        "const showProgress = () => {};",
        exercises_script("01_primes", [exercise], recorded["messages"], ""),
        *((ASSETS / file).read_text("utf-8") for file in ("page.js", "python.js", "exercises.js")),
    ]
    box = render_macro("site/templates/macros/exercise.html", "exercise_box", exercise)
    body = f'<i class="theme language"></i><main>{box}</main>'
    body += "".join(f"<script>{script}</script>" for script in scripts)
    style = "".join((ASSETS / file).read_text("utf-8") for file in ("theme.css", "exercises.css"))
    (folder / "page.html").write_text(document(name, body, style=style), "utf-8")
    return (folder / "page.html").as_uri()


def verdict_on(page, *words):
    """Tick these options alone, and give the status and the words of the verdict."""
    for word in ("two", "four", "five"):
        page.get_by_role("checkbox", name=word).set_checked(word in words)
    page.locator(".check").click()
    feedback = page.get_by_role("status")
    return feedback.get_attribute("data-status"), " ".join(feedback.inner_text().split())


@pytest.mark.parametrize(
    ("lang", "missing"), [("en", "you left out: 1."), ("fr", "avez omis : 1.")]
)
def test_ticks_get_their_reasons_and_outlast_a_reload(phone, tmp_path, lang, missing):
    phone.goto(page_of("primes", lang, tmp_path))
    assert verdict_on(phone) == ("", text("site.say_pick"))
    status, said = verdict_on(phone, "four", "five")
    assert status == "mistake" and "4 is a square." in said and f"{missing} 2 is prime." in said
    assert verdict_on(phone, "two", "four", "five")[0] == "mistake"
    status, said = verdict_on(phone, "two", "five")
    assert status == "right" and "Count the divisors." in said

    phone.reload()
    assert [box.is_checked() for box in phone.get_by_role("checkbox").all()] == [True, False, True]
    phone.locator(".solution").click()
    expect(phone.locator(".help")).to_contain_text("a, c")


def test_each_draw_of_a_drill_is_judged_by_its_own_letters(page, tmp_path):
    page.goto(page_of("parity", "en", tmp_path))
    asked = []
    for _ in range(2):
        assert page.locator(":checked").count() == 0
        asked.append("even" if "Which are even?" in page.inner_text("form") else "odd")
        right = ("two", "four") if asked[-1] == "even" else ("five",)
        assert verdict_on(page, "two")[0] == "mistake"
        assert verdict_on(page, *right)[0] == "right"
        page.locator(".again").click()
    assert sorted(asked) == ["even", "odd"]
