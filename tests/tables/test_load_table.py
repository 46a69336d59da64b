import csv
import io
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import load_table
from coursekit.common.language import speaking
from coursekit.tables import layout

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "id,name,mass,day\n007,Élève A,1234.5,2024-01-31\n042,Cœur €,-2.25,2024-02-01\n100,C,,\n"
FRENCH = "id;name;mass;day\r\n007;Élève A;1\xa0234,5;31/01/2024\r\n042;Cœur €;-2,25;01/02/2024\r\n"
FRENCH += "100;C;;\r\n"
HEADER, BODY = CLEAN.split("\n", 1)


def workbook(formats=None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for address, shown in (formats or {}).items():
        sheet[address].number_format = shown
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def assert_clean(table):
    assert list(table) == ["id", "name", "mass", "day"]
    assert list(table["id"]) == ["007", "042", "100"]
    assert list(table["name"]) == ["Élève A", "Cœur €", "C"]
    np.testing.assert_array_equal(table["mass"], [1234.5, -2.25, np.nan])
    assert list(table["day"]) == [datetime(2024, 1, 31), datetime(2024, 2, 1), pd.NaT]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("content", [CLEAN, FRENCH, FRENCH.replace(";", "\t")])
def test_languages_and_encodings_give_one_table(load, content, encoding):
    assert_clean(load(content, encoding))


@pytest.mark.parametrize(
    "content",
    [
        "Report,,,\n,,,\n" + CLEAN,
        "Report, 2024\nLab, room 2\n" + FRENCH,
        "# Exported: today, at noon, by hand\n# Source: lab\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        "sep=;\n" + FRENCH,
        CLEAN.replace("\n", "\n\n") + ",,,\n  \n",
        CLEAN.replace("\n", ",\r"),
        "\n," + CLEAN.replace("\n", "\n,"),
        CLEAN.replace("1234.5", '"1,234.50"').replace(",", ", ").replace("1, 234", "1,234"),
        CLEAN.replace("É", "E\u0301").replace(",,", ",NA,#N/A"),
    ],
)
def test_layouts_give_one_table(load, content):
    assert_clean(load(content))


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (CLEAN + "Total,,1232.25,\n", 5),
        (CLEAN + "\nMeasured in the lab\n", 6),
        ("Details,,Values,\n" + CLEAN, 1),
        (f"{HEADER}\n,,kg,\n{BODY}", 2),
    ],
)
def test_annotations_are_left_out_aloud(load, content, line):
    with pytest.warns(UserWarning, match=f"Line {line} "):
        assert_clean(load(content))


def test_rows_that_resemble_annotations_stay(load):
    assert len(load("level,x\naverage,1\ngood,2\naverage,3\n")) == 3
    assert len(load("x,y\nNA,NA\n1,2\n3,4\n")) == 3
    assert load("k,x\na,1\n\nb,2\n")["x"].dtype == "int64"
    assert list(load(",x\n0,5\n1,6\n")) == ["column_1", "x"]
    assert list(load("country,2020,2021\nA,1,2\n")) == ["country", "2020", "2021"]
    assert list(load("x,x,x_2\n1,2,3\n")) == ["x", "x_2", "x_2_2"]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1,234", "2,500"], [1.234, 2.5]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["1\u202f234", "−5", "(6)"], [1234, -5, -6]),
        (["12,5 %", "50%"], [0.125, 0.5]),
        (["$1,200.50", "-$3", "0"], [1200.5, -3, 0]),
        (["3 kg", "4,5 kg"], [3, 4.5]),
        (["1,5E-3", "inf", "?"], [0.0015, np.inf, np.nan]),
    ],
)
def test_numbers(load, typed, values):
    table = load("k;x\n" + "".join(f"a;{cell}\n" for cell in typed))
    np.testing.assert_array_equal(table["x"], values)


@pytest.mark.parametrize(
    "typed",
    [
        ["None", "Some", "-"],
        ["1.2.10", "1.3.11"],
        ["12345678901234567891", "12345678901234567892"],
        ["01000", "75005"],
        ["1st", "2nd", "3rd"],
        ["18-24", "25-34", "65+"],
        ["P001", "P002"],
        ["10.0.12.5", "10.0.12.6"],
        ["06.12.34.56.78", "07.00.00.00.00"],
        ["12 rue Victor Hugo", "3 place du Marché"],
        ["06 12 34 56 78", "07 00 00 00 00"],
    ],
)
def test_text_stays_text(load, typed):
    assert list(load("x\n" + "\n".join(typed), header_line=1)["x"]) == typed


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (["5 ans", "1 an"], "like numbers.*'5 ans' on line 2"),
        (["5 lb", "6.5 lb"], "like numbers.*'5 lb' on line 2"),
        (["5kg", "6kg"], "like numbers"),
        (["5 years old", "6 years old"], "like numbers"),
        (["3 kg", "500 g"], "like numbers.*'500 g' on line 3"),
        (["1", "2", "<5", "refused"], "like numbers.*'<5' on line 4"),
        (["CHF 1'500", "CHF 600"], "like numbers"),
        (["¥500", "¥600"], "like numbers"),
        (["12-", "14-"], "like numbers"),
        (["1:05:11 PM GMT+1", "2:05:11 PM GMT+1"], "like dates or times.*GMT.1' on line 2"),
        (["2024-01-31 10:00 CET", "2024-02-01 11:00 CET"], "like dates"),
        (["Wed Jan 31 10:00:00 2024", "Thu Feb 1 10:00:00 2024"], "like dates"),
        (["31.01.24", "01.02.24"], "like dates"),
        (["31/01/2024", "01/31/2024"], "like dates"),
        (["3. März 2024", "4. Mai 2024"], "like dates"),
        (["2024-Q1", "2024-Q2"], "like dates"),
        (["before 2024-01-31", "after 2024-01-31"], "like dates"),
        (["2", "12345678901234567891"], "on line 3 would lose"),
        (["5", "12", "07"], "'07' on line 4 would lose"),
    ],
)
def test_what_could_be_numbers_or_dates_stays_text_aloud(load, typed, message):
    with pytest.warns(UserWarning, match=message):
        assert list(load("x\n" + "\n".join(typed))["x"]) == typed
    assert list(load("x\n" + "\n".join(typed), as_text=True)["x"]) == typed


def test_one_column(load):
    assert list(load("x\n1,5\n2,25\n")["x"]) == [1.5, 2.25]
    assert list(load("Group 2\n\nid\n001\n002\n")["id"]) == ["001", "002"]


def test_booleans(load):
    assert list(load("k,x\na,VRAI\nb,false\n")["x"]) == [True, False]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1/31/2024 2:05 PM", "2024-01-31 14:05"),
        ("01.02.2024", "2024-02-01"),
        ("2024/2/1", "2024-02-01"),
        ("1er févr. 2024", "2024-02-01"),
        ("3 juil. 2024 à 9h30", "2024-07-03 09:30"),
        ("Thursday, 1 February 2024, 12:10 AM", "2024-02-01 00:10"),
        ("Feb 1, 2024", "2024-02-01"),
        ("2024-02-01T05:30:00+05:30", "2024-02-01T00:00Z"),
        ("2024/01/31 1:05:11 PM GMT+1", "2024-01-31T12:05:11Z"),
        ("2024/01/31 1:05:11 AM GMT+5:30", "2024-01-30T19:35:11Z"),
        ("2024/01/31 1:05:11 PM UTC-10", "2024-01-31T23:05:11Z"),
        ("31 Jan 2024 13:05 GMT", "2024-01-31T13:05Z"),
    ],
)
def test_dates(load, typed, expected):
    assert load(f"k;day\na;{typed}\n")["day"][0] == pd.Timestamp(expected)


def test_a_name_changes_no_value(load):
    with pytest.warns(UserWarning, match="visit_date"):
        assert list(load("visit_date,candidate\n45322,45322\n").iloc[0]) == [45322, 45322]


def test_a_two_digit_year_is_never_read_in_silence(load):
    ahead = date.today().year + 2
    with pytest.raises(ValueError, match="Line 2.*first_year="):
        load(f"k;born\na;31/01/{ahead % 100}\n")
    assert load("k;born\na;31/01/45\n", first_year=1930)["born"][0] == datetime(1945, 1, 31)
    with pytest.warns(UserWarning, match="Line 2.*2020.*first_year="):
        months = load("k;month\na;janv.-20\nb;févr.-20\nc;août-99\n")["month"]
    assert list(months) == [datetime(2020, 1, 1), datetime(2020, 2, 1), datetime(1999, 8, 1)]


def test_na_among_labels(load):
    regions = "region,x\nEU,1\nNA,2\nAPAC,3\n"
    with pytest.warns(UserWarning, match="Line 3.*missing="):
        assert list(load(regions)["region"]) == ["EU", "NA", "APAC"]
    with pytest.warns(UserWarning, match="kept as a code"):
        assert load("region,x\nEU,NA\nNA,2\n")["region"][1] == "NA"
    assert list(load(regions, missing=["NA"])["region"].isna()) == [False, True, False]
    with pytest.warns(UserWarning, match="Line 3.*missing="):
        assert load("k,x\nEurope,1\nNA,2\n")["k"].isna()[1]
    assert load("k,x\nEurope,1\nNA,2\n", missing=[])["k"][1] == "NA"
    assert load("k,x\nmale,NA\nNA,2\n").isna().sum().sum() == 2
    assert list(load("k,x\na,-999\nb,2\n", missing=[-999])["x"].isna()) == [True, False]


def test_the_last_row_stays_unless_it_is_a_total(load):
    rated = "rating,x\ngood,1\npoor,2\naverage,7\n"
    with pytest.warns(UserWarning, match=r"Line 4 is kept.*skip_lines=\[4\]"):
        assert len(load(rated)) == 3
    assert list(load(rated, skip_lines=[4])["x"]) == [1, 2]
    assert len(load("firm,x\nShell,1\nEni,2\nTotal,7\n", skip_lines=[])) == 3


def test_an_unnamed_column_does_not_unseat_the_header(load):
    table = load("name,,mark\nAnn,x,abs\nBob,y,12\nCy,z,13\n", missing=["abs"])
    assert list(table) == ["name", "column_2", "mark"] and list(table["name"]) == [
        "Ann",
        "Bob",
        "Cy",
    ]


@pytest.mark.parametrize(
    "content",
    [
        '"size","town"\n"1",3.5,"Le Mans"\n"2",4,"Pau"\n',
        '"size" "town"\n"1" 3.5 "Le Mans"\n"2" 4 "Pau"\n',
        '"size" "town"\n3.5 "Le Mans"\n4 "Pau"\n',
        'size   town\n 3.5   "Le Mans"\n   4   Pau\n',
    ],
)
def test_tables_as_r_writes_them(load, content):
    table = load(content)
    assert table[["size", "town"]].to_numpy().tolist() == [[3.5, "Le Mans"], [4, "Pau"]]


def test_a_list_of_names_is_one_column(load):
    assert load("Full name\nAnn Lee\nBo Diaz\n").shape == (2, 1)
    assert load("Full name\nStudent 1\nStudent 2\n").shape == (2, 1)


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("late", ["007", "12345678901234567891", "9007199254740993"])
def test_pandas_loses_nothing_far_down_a_column(load, separator, late):
    rows = ["k,x", *["a,12"] * 300, "b,", f"c,{late}"]
    with pytest.warns(UserWarning, match="line 303"):
        assert load("\n".join(rows).replace(",", separator))["x"].iloc[-1] == late


@pytest.mark.parametrize("late", ["2024", "20240131", "2024-13-01", "now", "today"])
def test_pandas_makes_up_no_date_far_down_a_column(load, late):
    rows = ["k,x", *(f"a,{day}" for day in pd.date_range("2020", periods=300).date), "b,"]
    assert load("\n".join([*rows, "c,31/01/2024"]))["x"].iloc[-1] == datetime(2024, 1, 31)
    with pytest.warns(UserWarning, match="line 303"):
        assert load("\n".join([*rows, f"c,{late}"]))["x"].iloc[-1] == late


def test_merged_cells_hold_their_value(load):
    book = openpyxl.Workbook()
    for row in (["Title"], ["shop", "a", "b"], ["Nord", 1, 2], [None, 3], ["Sud", 5, 6]):
        book.active.append(row)
    for span in ("A1:C1", "A3:A4", "B4:C4"):
        book.active.merge_cells(span)
    book.save(saved := io.BytesIO())
    assert load(saved.getvalue()).to_numpy().tolist() == [
        ["Nord", 1, 2],
        ["Nord", 3, 3],
        ["Sud", 5, 6],
    ]


def test_as_text_keeps_repeated_names_and_the_last_row(load):
    table = load("a,a,\n1,2,x\n3,4,y\nTotal,6,\n", as_text=True)
    assert list(table) == ["a", "a", ""] and list(table.iloc[-1]) == ["Total", "6", ""]


def test_a_mistyped_name_gets_the_nearest(tmp_path):
    for name in ("visits.csv", "other.xlsx"):
        (tmp_path / name).touch()
    with pytest.raises(FileNotFoundError, match=r"nearest names there are \['visits.csv'"):
        load_table(tmp_path / "vists.csv")


def test_ambiguity_is_settled_by_an_option_or_another_column(load):
    assert load("k,d\na,01/02/2024\n", day_first=True)["d"][0] == datetime(2024, 2, 1)
    assert load("k,d\na,01/02/2024\n", day_first=False)["d"][0] == datetime(2024, 1, 2)
    assert load("c,d\n01/13/2024,01/02/2024\n")["d"][0] == datetime(2024, 1, 2)
    assert load('k,x\na,"1,234"\n', decimal=",")["x"][0] == 1.234
    assert list(load("k,x\na,1.200\nb,850\n", decimal=",")["x"]) == [1200, 850]
    assert load('k,x\n0.5,"1,234"\n')["x"][0] == 1234
    assert load("1,5\n3,4\n", header_line=0).shape == (2, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("k,d\n\na,01/02/2024\n", "Line 3, column 'd': '01/02/2024'.*day_first"),
        ('k,x\na,"1,234"\n', "Line 2, column 'x': '1,234'.*decimal="),
        ("k;x;y\n1,5;1.234;2.5\n", "'1.234'.*decimal="),
        ("x;y\n1,234;2.500\n", "'2.500'.*decimal="),
        ("k;x\na;850\nb;1.200\nc;12.500\n", "Line 3, column 'x': '1.200'.*decimal="),
        ("k;x\n0,5;850\n2;1,200\n", "Line 3.*decimal="),
        ("k\tx\n" + "a\t850\n" * 300 + "b\t1.200\n", "Line 302.*decimal="),
        ("k,x\n" + "a,1\n" * 300 + "b,1,5\n", "Line 302 has 3 cells"),
        ("k,x\n1,1,5\n2,2,5\n", "Line 2 has 3 cells"),
        ("", "empty"),
        ("k,x\na,1\nb,1,5\n", "Line 3 has 3 cells"),
        ('k,x\na,"open\nb,2\nc,3\n', "Line 2: the quotation mark"),
        ('k,x\na,1\nb,"open', "Line 3: the quotation mark"),
        ("001,Student A\n002,Student B\n", "header_line=0"),
        ("\n ,\n", "empty"),
        (b"\xd0\xcf\x11\xe0\0\0\0", "save it as xlsx"),
        (b"PK\x03\x04 cut short", "save it as xlsx"),
        (workbook(A=[["x", "y"], [1, 2]], B=[["x", "y"], [3, 4]]), "sheet='A'"),
    ],
    ids=lambda value: ascii(value[:10]),  # a zip's date follows, which differs between workers
)
def test_errors_name_the_cause(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_missing_file_in_french(tmp_path):
    with speaking("fr"), pytest.raises(FileNotFoundError, match="absent.csv.*introuvable"):
        load_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "typed", [["1", "2", "about 3", "4"], ["13/01/2024", "14/01/2024", "31/02/2024", "1/1/2024"]]
)
def test_a_slip_is_named_and_kept(load, typed):
    with pytest.warns(UserWarning, match=f"{typed[2]!r} on line 4"):
        assert list(load("x\n" + "\n".join(typed))["x"]) == typed


def test_workbook(load):
    rows = [
        ["Report"],
        [],
        ["id", "name", "mass", "day"],
        [7, "Élève A", "1 234,5", date(2024, 1, 31)],
        ["042", "Cœur €", -2.25, date(2024, 2, 1)],
        [100, "C"],
    ]
    saved = workbook({"A4": "000"}, Notes=[["Read me"], ["first"]], Data=rows)
    assert_clean(load(saved))
    as_text = load(saved, as_text=True)
    assert list(as_text.iloc[0]) == ["007", "Élève A", "1 234,5", "2024-01-31"]
    assert list(load(saved, sheet="Notes")) == ["Read me"]


def test_a_stored_number_ignores_the_decimal_mark(load):
    saved = workbook(Data=[["x", "y"], [1.234, "2,5"]])
    assert load(saved)["x"][0] == load(saved, decimal=",")["x"][0] == 1.234


def test_a_stored_number_does_not_settle_a_typed_one(load):
    with pytest.raises(ValueError, match="decimal="):
        load(workbook(Data=[["x", "y"], [1.5, "1,234"]]))


def test_limits(load, monkeypatch):
    monkeypatch.setitem(layout.LIMITS, "cells", 10)
    with pytest.raises(ValueError, match="more than 10 cells"):
        load(CLEAN)
    monkeypatch.setitem(layout.LIMITS, "unzipped", 1)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="2 MB"):
        load(saved.getvalue())
    monkeypatch.setitem(layout.LIMITS, "megabytes", 1)
    with pytest.raises(ValueError, match="limit is 1 MB"):
        load("x\n" * 600_000)


def test_canvas_gradebook_as_text(load):
    rows = [
        ["Student", "ID", "SIS User ID", "Section", "Lab (12)"],
        ["    Points Possible", "", "", "", "20.00"],
        ["A, Student", "0042", "NA", "Group 1", ""],
    ]
    csv.writer(saved := io.StringIO()).writerows(rows)
    table = load(saved.getvalue(), as_text=True)
    assert [list(table), *table.to_numpy().tolist()] == rows
    assert table.attrs["separator"] == ","


def test_a_comment_of_several_lines_does_not_choose_the_separator(load):
    table = load('id,comment,grade\nA,"good;\nbut late",;\n', as_text=True)
    assert table.to_numpy().tolist() == [["A", "good;\nbut late", ";"]]


CELL = st.text(' ,;\t"\n0aé.-=', max_size=6)


@given(st.lists(st.tuples(CELL, CELL), max_size=6), st.sampled_from(",;\t"))
def test_as_text_returns_what_was_written(load, pairs, separator):
    rows = [["Identifier", "Full name", "Grade"]]
    rows += [[f"Participant {i}", *pair] for i, pair in enumerate(pairs)]
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows(rows)
    table = load(saved.getvalue(), "utf-8-sig", as_text=True, quoted=True)
    assert [list(table), *table.to_numpy().tolist()] == rows


@given(
    st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=8),
    st.sampled_from([",.", " ,", ".,", "\u202f,", "'."]),
)
def test_formatted_numbers_come_back(load, values, marks):
    shown = [f"{value:,.2f}".translate(str.maketrans(",.", marks)) for value in values]
    table = load("k;x\n" + "".join(f"a;{cell}\n" for cell in shown))
    assert list(table["x"]) == [round(value, 2) for value in values]
