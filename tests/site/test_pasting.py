"""What "Your own numbers" makes of typed and pasted text. These tests need no browser."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import compare, evaluate, mean_interval
from coursekit.common.language import LANGUAGES, speaking
from coursetools.site.own_numbers.columns import INDEPENDENT
from coursetools.site.own_numbers.examples import examples
from coursetools.site.own_numbers.pasted import MOST_ROWS
from coursetools.site.own_numbers.worker import answer

# The fields, as the page sends them before anything is typed.
MENUS = "truth prediction second_prediction score second_score metric group positive"
BLANK = dict.fromkeys([*MENUS.split(), "pasted", "rows", "epsilon"], "") | {
    "holds": "predictions",
    "header": "unsaid",
    "sides": "one",
    "confidence": "95",
    "power": "80",
}
TWO_COLUMNS = {"truth": "y", "prediction": "p", "metric": "accuracy", "group": INDEPENDENT}


def reply(form="columns", lang="en", **fields):
    with speaking(lang):
        return json.loads(
            answer(json.dumps({"form": form, "lang": lang, "fields": BLANK | fields}))
        )


def first_sentence(**fields):
    found = reply(**fields)
    assert found["sentences"], found
    return found["sentences"][0][1]


SPELLINGS = {
    "digits": lambda yes: str(int(yes)),
    "floats": lambda yes: str(float(yes)),
    "booleans": lambda yes: str(yes).upper(),
    "French": lambda yes: "VRAI" if yes else "FAUX",
    "words": lambda yes: "spam, surely" if yes else "ham",
}


@given(
    seed=st.integers(0, 999),
    lang=st.sampled_from(LANGUAGES),
    separator=st.sampled_from("\t;,"),
    spelling=st.sampled_from([*SPELLINGS, "point", "comma"]),
    title=st.sampled_from([[], [["Results"]], [["Results, March", "", ""], []], [["a", "b", ""]]]),
    has_header=st.booleans(),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_gives_the_same_sentence_however_it_is_written(
    seed, lang, separator, spelling, title, has_header, ending
):
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.arange(60) % 12)
    if spelling in SPELLINGS:
        metric, spell = "accuracy", SPELLINGS[spelling]
        y, predicted = rng.random((2, 60)) < 0.5
    else:
        metric, mark = "mae", "." if spelling == "point" else ","
        y, predicted = rng.normal(0, 50, (2, 60)).round(2)

        def spell(value):
            return str(value).replace(".", mark)

    rows = [[f"c{g}", spell(a), spell(b)] for g, a, b in zip(groups, y, predicted, strict=True)]
    rows.insert(rng.integers(1, 60), ["", "", ""])
    top = [*title, ["who", "y", "p"]] if has_header else [row for row in title if "b" not in row]
    pasted = io.StringIO()
    csv.writer(pasted, delimiter=separator, lineterminator=ending).writerows([*top, *rows, []])

    column = {"en": "Column", "fr": "Colonne"}[lang]
    names = ["who", "y", "p"] if has_header else [f"{column} {n}" for n in (1, 2, 3)]
    menus = dict(zip(["group", "truth", "prediction"], names, strict=True))
    with speaking(lang):
        expected = str(evaluate(y, predicted, metric=metric, groups=groups))
    assert first_sentence(lang=lang, pasted=pasted.getvalue(), metric=metric, **menus) == expected


@pytest.mark.parametrize(
    ("lang", "pasted", "values"),
    [
        ("en", "s\n0,25\n1,5\n3", [0.25, 1.5, 3]),
        ("fr", "s\n1\u202f200,5 €\n−3 €", [1200.5, -3]),
        ("en", 's\n"$1,200.50"\n$3', [1200.5, 3]),
        ("en", "s\n25%\n12.5 %", [0.25, 0.125]),
        ("en", "s\nTRUE\nfalse\nFALSE", [True, False, False]),
        ("en", "| id | s |\n|---|--:|\n| a | 2 |\n| b | 5 |", [2, 5]),
        ("fr", "id;s\na;2\nb;5", [2, 5]),
        ("en", ",s,t\n0,2.5,1\n1,4,1", [2.5, 4]),
        ("en", '\ufeffs\tanswer\n1\t"a,\nb,\nc,\nd,\ne"\n4\t"f,\ng,\nh,\ni"', [1, 4]),
    ],
)
def test_numbers_are_read_as_spreadsheets_show_them(lang, pasted, values):
    found = first_sentence(lang=lang, pasted=pasted, holds="scores", score="s", group=INDEPENDENT)
    with speaking(lang):
        assert found == str(mean_interval(values))


@pytest.mark.parametrize(
    ("lang", "beside", "mean", "note"),
    [("en", "1", 1850, "thousands"), ("fr", "1", 1.85, "décimale"), ("en", "0,5", 1.85, "decimal")],
)
def test_a_comma_that_can_be_read_in_two_ways_gets_a_note(lang, beside, mean, note):
    pasted = f"s\tt\n1,200\t{beside}\n2,500\t1"
    found = reply(lang=lang, pasted=pasted, holds="scores", score="s", group=INDEPENDENT)
    with speaking(lang):
        assert found["sentences"] == [["s", str(mean_interval([mean * 24 / 37, mean * 50 / 37]))]]
    assert note in found["notes"][-1].partition("read as" if lang == "en" else "lue comme")[2][:25]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("y\tp\n1\t1\n\n0\t\n1\t1", "Line 4, column “p”: the value is missing"),
        ("y\tp\n1\t\n0\t0\n1\t1", "Line 2, column “p”: the value is missing"),
        ("y;p\ncat;cat\ndog;#N/A\ncat;dog", "Line 3, column “p”: the value is missing"),
        ("y,p\n" + "1,1\n0,0\n" * 9 + "1,l", "Line 20, column “p”: 'l' is not a number"),
        ("y,p\n1,1\n0,5,1\n1,1", "Line 3 does not have as many cells"),
        ("y,p\ncat,cat\ny,p\ncat,dog", "Line 3 repeats"),
        ("id,y,p\na,1,1\nb,0,1\nTotal,1,2", "Line 4 is labelled 'Total'"),
        ('y,p\n1,1\n"0,1\n1,1', "Line 3: a quotation mark"),
        ("y p\n1 1\n0 1", "Only one column"),
        ("y,p", "no row of data"),
        ("y,p\nYes,yes\nNo,No\nYes,Yes", "two spellings"),
        ("y,p\n1,0.7\n0,0.2", "scores such as 0.7"),
        pytest.param("y,p\n" + "1,1\n" * (MOST_ROWS + 1), "at most 100,000", id="too long"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_cause(pasted, cause):
    found = reply(pasted=pasted, **TWO_COLUMNS)
    assert cause in found["problem"] and not found["sentences"]


@given(st.text('01,;.\t\n"| ya-', max_size=30), st.sampled_from(["predictions", "scores"]))
def test_no_text_gives_an_error_of_pythons_own(pasted, holds):
    menus = {"truth": "Column 1", "prediction": "Column 2", "score": "Column 1"}
    found = reply(pasted=pasted, holds=holds, metric="mae", group=INDEPENDENT, **menus)
    assert found["sentences"] or found["prompt"] or found["problem"][0].isupper(), found


def test_the_groups_and_the_positive_class_are_asked_for():
    y, old, new = np.random.default_rng(0).choice(["ham", "spam"], (3, 80))
    pasted = "y,p,q\n" + "\n".join(map(",".join, zip(y, old, new, strict=True)))
    fields = TWO_COLUMNS | {"pasted": pasted, "metric": "f1", "second_prediction": "q"}
    assert "Groups" in reply(**fields | {"group": "a column that is gone"})["prompt"]
    assert "Positive class" in reply(**fields)["prompt"]
    assert "two menus" in reply(**fields | {"group": "y"})["problem"]
    expected = compare(y, old, new, metric="f1", positive="ham")
    assert first_sentence(**fields, positive="ham") == str(expected)


def test_the_reader_has_the_last_word_on_the_header():
    pasted = "0\t1\n1\t1\n0\t0"
    assert reply(pasted=pasted)["preview"][:2] == [["Column 1", "Column 2"], ["0", "1"]]
    assert reply(pasted=pasted, header="yes")["preview"][:2] == [["0", "1"], ["1", "1"]]


@pytest.mark.parametrize(
    ("form", "fields", "cause"),
    [
        ("right_answers", {"right": "201", "rows": "200"}, "cannot be 201 right answers"),
        ("right_answers", {"right": "1.5", "rows": "200"}, "“Right answers” is a count"),
        ("right_answers", {"right": "many", "rows": "200"}, "takes one number"),
        ("right_answers", {"right": "0", "rows": "0"}, "from 1 to 1,000,000"),
        ("right_answers", {"right": "1", "rows": "1e30"}, "from 1 to 1,000,000"),
        ("right_answers", {"right": "1", "rows": "2", "confidence": "0.95"}, "at least 50"),
        ("threshold_plan", {"risk": "3", "under": "2"}, "must be under the limit"),
        ("threshold_plan", {"risk": "3", "under": "200"}, "from 0 to 100"),
        ("gain_plan", {"gain": "6", "disagreement": "5"}, "at most the share"),
        ("margin", {"rows": "100", "epsilon": "1"}, "leave empty"),
    ],
)
def test_a_bad_number_gets_a_message_that_names_the_cause(form, fields, cause):
    found = reply(form, **fields)
    assert cause in found["problem"] + found["prompt"] and not found["sentences"]


def test_the_one_sided_bound_is_rounded_up():
    # With no mistake in 100, the bound is 1 − 0.05^(1/100) = 0.029513.
    assert "at most 2.96%" in reply("right_answers", right="100", rows="100")["sentences"][1][1]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_example_gives_a_sentence(lang):
    with speaking(lang):
        for form, of_form in examples().items():
            for fields in of_form.values():
                assert first_sentence(form=form, lang=lang, **fields)
