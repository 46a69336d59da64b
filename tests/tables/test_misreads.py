"""Files that could lose a row, or be taken for what they are not, get a message."""

import csv
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

pytestmark = pytest.mark.filterwarnings("error")

ROWS = "1,2.5,a\n3,4.5,b\n5,6.5,a\n"


@pytest.mark.parametrize(
    "content",
    [
        "9,,c\n" + ROWS,
        "9,NA,c\n" + ROWS,
        "?,,c\n" + ROWS,
        "abs,2.5,a\n" + ROWS,
        "1,2,a\n" + ROWS,
        "Ann,1\nBo,\nCy,3\nDi,4\n",
        "Ann,\nBo,2\nCy,3\n",
        "Ann,,\nBo,abs,3\nCy,2,4\nDi,5,6\n",
        "1,2,3\n4,5,6\n7,8,9\n",
        "Ann,12,13\nBo,8.5,15\n",
        "Ann,1990,2001\nBo,1985,1999\n",
        "red,small\nblue,big\nred,big\n",
        "Ann,3 kg\nBo,4.5 kg\n",
        "Ann,3 Jan 2024\nBo,14 Feb 2024\n",
        "Ann,TRUE\nBo,FALSE\n",
        "P001,Ann\nP002,Bo\n",
    ],
)
def test_a_first_row_of_data_is_no_header(load, content):
    with pytest.raises(ValueError, match="Line 1 looks like data.*header_line=0"):
        load(content)
    assert len(load(content, header_line=0, as_text=True)) == content.count("\n")
    assert len(load(content, header_line=1, as_text=True)) == content.count("\n") - 1


@pytest.mark.parametrize(
    "content",
    [
        ",name\n0,Ann\n1,Bo\n",
        "0,1,2\n0.5,1.5,2.5\n",
        "0,1,2,3,4,label\n0,0,3,0,9,1\n",
        "country,2020,2021\nA,1500,3000\n",
        "country,1/22/20,1/23/20\nA,0,3\n",
        "length,spam\n12,spam\n40,ham\n",
        "x1,x2,\n1,2,3\n",
        "name,town\nAnn,Pau\nname,town\nBo,Dax\n",
    ],
)
def test_unusual_names_are_still_a_header(load, content):
    assert list(load(content, as_text=True)) == content.split("\n")[0].split(",")


NUMBER = st.floats(0, 99).map("{:.1f}".format)


@given(
    st.tuples(*[NUMBER | st.sampled_from(["", "NA", "?"])] * 3),
    st.lists(st.tuples(NUMBER, NUMBER, NUMBER), min_size=1, max_size=5),
)
def test_no_pattern_of_gaps_makes_a_header(load, first, others):
    rows = [["Ann", *first], *(["Bo", *other] for other in others)]
    content = "".join(",".join(row) + "\n" for row in rows)
    with pytest.raises(ValueError, match="Line 1 looks like data"):
        load(content)
    assert len(load("name,a,b,c\n" + content, skip_lines=[])) == len(rows)


@given(
    st.lists(st.integers(0, 29), min_size=2, max_size=2, unique=True).map(sorted),
    st.sampled_from("\t,;"),
    st.sampled_from(["", "\n"]),
)
def test_two_stray_quotes_swallow_no_row(load, strays, separator, end):
    texts = ["fine"] * 30
    texts[strays[0]], texts[strays[1]] = '"great film', 'a disk of 5"'
    rows = [("id", "text", "y"), *((str(i), cell, "1") for i, cell in enumerate(texts))]
    content = "\n".join(map(separator.join, rows)) + end
    count = strays[1] - strays[0] + 1
    with pytest.raises(ValueError, match=f"Line {strays[0] + 2}: .* {count} lines.*quoted=False"):
        load(content)
    assert list(load(content, quoted=False)["text"]) == texts
    assert len(load(content, quoted=True)) == 31 - count


def test_a_stray_quote_in_the_header_swallows_no_row(load):
    with pytest.raises(ValueError, match="Line 1: .* 3 lines"):
        load('name\t"text\tmark\nAnn\tgood\t1\nBo\tbad"\tabs\nCy\tfine\t3\n')


@pytest.mark.parametrize("separator", "\t,;")
def test_prose_over_several_lines_is_one_cell(load, separator):
    texts = ["Hello\nwell, no; yes", 'She said:\n\n"no"', "plain"]
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows(
        [("id", "text"), *enumerate(texts)]
    )
    assert list(load(saved.getvalue())["text"]) == texts


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"a": 1, "b": "x"}\n{"a": 2, "b": "y"}\n', "JSON.*lines=True"),
        ('[\n {"a": 1, "b": "x"},\n {"a": 2, "b": "y"}\n]', "JSON"),
        ('["a","b"]\n["x",2]\n', "JSON"),
        ("[1.5, 2]\n[3, 4]\n", "JSON"),
        ('<?xml version="1.0"?>\n<a>\n<b>1</b>\n</a>', "neither a CSV file"),
        ("<html>\n<table>\n</table>", "neither a CSV file"),
    ],
)
def test_other_formats_are_refused_whatever_the_name(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_names_in_brackets_are_not_json(load):
    assert list(load("[id],{x}\n1,2\n")) == ["[id]", "{x}"]


ANSWERS = "2024-01-10,21,Yes\n2024-01-11,35,No\n2024-01-12,48,No\n"


@pytest.mark.parametrize(
    ("extra", "lines"),
    [
        ('Start Date,Your age?,Q2\n"{""Id"":""start""}","{""Id"":""Q1""}",x\n', [2, 3]),
        (",Open-Ended Response,Response\n", [2]),
    ],
)
def test_the_advice_on_extra_header_rows_works(load, extra, lines):
    content = "StartDate,Q1,Q2\n" + extra + ANSWERS
    with pytest.raises(ValueError, match="extra header rows") as refusal:
        load(content)
    assert f"skip_lines={lines}" in str(refusal.value)
    table = load(content, skip_lines=lines)
    assert list(table["Q1"]) == [21, 35, 48]
    assert table["StartDate"][0] == pd.Timestamp("2024-01-10")


def test_a_first_row_of_declared_gaps_is_data(load):
    assert len(load("name,a,b\nAnn,abs,abs\nBo,1,2\nCy,3,4\n", missing=["abs"])) == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            b"schemas.openxmlformats.org/spreadsheetml/2006",
            b"purl.oclc.org/ooxml/spreadsheetml",
            "Strict Open XML",
        ),
        (b"</sheetData>", b"", "readable xlsx"),
        (b"<v>3<", b"<v>x<", "readable xlsx"),
        (b"gray125", b"unknown", "readable xlsx"),
    ],
)
def test_a_workbook_that_cannot_be_read_gets_advice(load, old, new, message):
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1, 2], [3, 4]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(edited := io.BytesIO(), "w") as copy:
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(old, new))
    with pytest.raises(ValueError, match=message):
        load(edited.getvalue())


@pytest.mark.parametrize("title", ["Class list\n\n", "Class list \n\n", "Class list,,\n,,\n"])
@pytest.mark.parametrize(
    "content",
    [
        "id,name,2026\n7,A,12\n8,B,15\n",  # a header with a number is not the title's data
        "the id,name,the age\n1,A B,C 12\n2,D E,F 15\n",  # spaces would split every line evenly
    ],
)
def test_a_title_changes_nothing(load, title, content):
    clean = load(content, as_text=True)
    assert list(clean) == content.split("\n")[0].split(",")
    pd.testing.assert_frame_equal(load(title + content, as_text=True), clean)


@pytest.mark.parametrize("title", ["", "Results\n\n", "Latest results\n\n"])
@pytest.mark.parametrize(
    "content",
    [
        "genres year rating\nAction|Comedy 1995 3.5\nDrama 1996 4.5\nCrime|Drama 1999 2.5\n",
        "model layers accuracy\nmlp relu,tanh 0.81\ncnn relu 0.85\n",
        "features n accuracy\nage,sex 2 0.81\nage,bmi 2 0.85\n",
        "features n accuracy\nage,sex NA NA\nage,bmi 2 0.85\n",
        "settings mean spread\nC=1,kernel=rbf 0.81 0.02\nC=2,kernel=rbf 0.85 0.01\n",
    ],
)
def test_cells_between_spaces_may_hold_other_separators(load, title, content):
    table = load(title + content, as_text=True)
    rows = [list(table), *table.to_numpy().tolist()]
    assert rows == [line.split() for line in content.splitlines()]


@pytest.mark.parametrize("title", ["", "Class list\n\n"])
@pytest.mark.parametrize(
    ("content", "first_row"),
    [
        ("score,\n12,a\n15,b\n9,c\n", ["12", "a"]),
        ("score\nAna\t12.5\nBo\t13.5\n", ["Ana", "12.5"]),
        ("id\ns01\ns02\n", ["s01"]),
    ],
)
def test_an_empty_line_after_every_row_changes_nothing(load, title, content, first_row):
    clean = load(content, as_text=True)
    assert clean.iloc[0].tolist() == first_row
    spaced_out = (title + content).replace("\n", "\r\r\n")  # as csv.writer can leave it on Windows
    pd.testing.assert_frame_equal(load(spaced_out, as_text=True), clean)


def test_a_column_of_sentences_of_one_length_stays_one_column(load):
    addresses = ["rue de Lyon", "12 rue Haute", "14 rue Basse"]
    assert load("\n".join(["address", *addresses]))["address"].tolist() == addresses


def test_the_spaces_of_a_title_right_above_the_header_split_nothing(load):
    table = load("Class list\nthe id,name,the age\n1,A B,C 12\n2,D E,F 15\n")
    assert list(table) == ["the id", "name", "the age"]
