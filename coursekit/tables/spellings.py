"""Gaps, numbers and dates as spreadsheets show them, read in each way that they allow."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

_ERRORS = "#N/A #DIV/0! #VALUE! #VALEUR! #REF! #NAME? #NOM? #NUM! #NOMBRE! #NULL! #NUL!"
MISSING = {"", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "Null", "<NA>", *_ERRORS.split()}
# These may be labels, so they count as gaps only among numbers, dates and booleans.
_PLACEHOLDERS = "NA na - -- – — ? . .. None none ND nd n.d. n.a. NC nc NaT"
GAPS = MISSING | set(_PLACEHOLDERS.split())
BOOLEANS = {"true": True, "vrai": True, "false": False, "faux": False}
VALUE_KINDS = {"<number>", "<date>", "<boolean>"}

NUMERIC = re.compile(r"[-+−(]?[$€£]?[.,]?\d[-\d\s.,:/]*(?:[eE][-+]?\d+)?[%$€£)]?")
_DIGITS = re.compile(r"(?:(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_NUMBER = re.compile(
    r"(?P<before>[-+(]?) ?(?P<currency>[$€£]?) ?(?P<sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’]| (?=\d))*(?:[eE][-+]?\d+)?)"
    r"(?P<unit> ?[%$€£]| ?°[CF]?| (?:[kcm]?m[23]?|[km]?g|[mc][lL]|m?s|min|h|km/h|kWh|EUR|USD))?"
    r"(?P<after>\)?)"
)
_MONTHS = "jan f[eé][bv] mar a[pv]r ma[iy] ju(?:n|in) jui?l a(?:ug|o[uû]) sep oct nov d[eé]c"
_ENDINGS = "(?:uary|v|vier|ruary|r|rier|ch|s|il|e|y|let|ust|t|tember|tembre|ober|obre|ember|embre)?"
_MONTH = "(?P<month>(?:" + _MONTHS.replace(" ", "|") + ")" + _ENDINGS + r")\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:er|st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mar|mer|jeu|ven|sam|dim)\w{0,6}\.?,? )??"
_TIME = (
    r"(?:(?:T|,? (?:à |at )?)(?P<hour>\d\d?)[:h](?P<rest>\d\d(?::\d\d(?:\.\d+)?)?)"
    r"\s?(?P<half>[ap]m)?\s?(?P<zone>Z|UTC|GMT)?(?P<offset>[-+]\d\d?(?::?\d\d)?)?)?"
)
_DATES = [
    re.compile(_WEEKDAY + date + _TIME, re.IGNORECASE)
    for date in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)[-/]" + _YEAR,
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",  # no one puts the month first here
        rf"(?:{_DAY}[- ])?{_MONTH},?[- ]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])",
    )
]

# These two are looser than what we read. They only decide whether to warn.
_LIKE_A_NUMBER = re.compile(
    r"""
    ([<>≤≥~≈]=?\ ? | [A-Z]{0,2}[$€£¥₹]\ ? | [A-Z]{3}\ )?   # <5, ¥500, CHF 500
    [-+−]?\d+ ([\s,.'’]\d{3})* ([.,]\d+)?
    (?!(st|nd|rd|th|er|ère|e|ème)$)                        # 1st is a label
    (\s?[^\d\s]{1,12} [23]? (\ [a-z]+)?)?                  # 5 lb, 40 ft2, 5 years old
    """,
    re.VERBOSE,
)
_LIKE_A_DATE = re.compile(
    r"""
    ([^\W\d]{3,9}\.?,?\ ){0,2}                             # a weekday, a month
    ( \d\d?[:h]\d\d                                        # 1:05:11 PM
    | \d{1,4}[-/]\d\d?[-/]\d{1,4} | \d\d\.\d\d\.\d{2,4}    # 2024-01-31 10:00 CET, 31.01.24
    | \d\d?\.?[-/\ ]?[^\W\d]{3,9}\.?[-/\ ]?\d{2,4}         # 3. März 2024, 31JAN2024
    | \d\d?,?\ (\d{4}|\d\d:\d\d)                           # Wed Jan 31 10:00:00 2024
    | \d\d?/\d{4} | \d{4}[-\ ]?[QTW]\d\d? | [QT]\d[-\ ]\d{4}  # 01/2024, 2024-Q1
    )
    (?![-.]?\d) .{0,30}                                    # a telephone number goes on
    """,
    re.VERBOSE,
)


def kind_of(cell: str) -> str:
    """One of VALUE_KINDS, or else the text with 0 for each number: P001 and P002 are of a kind."""
    if match_date(cell):
        return "<date>"
    if NUMERIC.fullmatch(cell):
        return "<number>"
    if cell.lower() in BOOLEANS:
        return "<boolean>"
    return re.sub(r"\d+([.,]\d+)*", "0", cell)


def holds_values(cells: list[str]) -> bool:
    """Whether most of the cells are numbers, dates or booleans."""
    values = [cell for cell in cells if kind_of(cell) in VALUE_KINDS]
    return len(values) > len(cells) / 2


def looks_like_a_number(cell: object) -> bool:
    return _LIKE_A_NUMBER.fullmatch(str(cell)) is not None


def looks_like_a_date(cell: object) -> bool:
    return _LIKE_A_DATE.fullmatch(str(cell)) is not None or match_date(cell) is not None


def read_numbers(cells: pd.Series) -> pd.DataFrame:
    """Each cell's value under each decimal mark: NaN where the cell does not allow the mark."""
    found = pd.DataFrame(map(_number, cells.tolist()), cells.index, [".", ",", "unit"])
    # 3 kg and 500 g are not on one scale, and nor are 12 % and 12.
    usual = next(filter(None, found["unit"]), "")
    allowed = [usual]
    if usual in ("$", "€", "£"):  # a price may leave its currency out
        allowed.append("")
    return found[[".", ","]].where(found["unit"].isin(allowed))


def _number(cell: Any) -> tuple[float, float, str]:
    """The value with a decimal point, the value with a decimal comma, and the unit."""
    if not isinstance(cell, str):  # a workbook stored it as a number
        return float(cell), float(cell), ""
    if cell.isdecimal() or cell.lower() in ("inf", "-inf", "infinity"):
        return float(cell), float(cell), ""
    parts = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    if not parts:
        return np.nan, np.nan, ""
    opens, closes = parts["before"] == "(", parts["after"] == ")"
    if opens != closes:
        return np.nan, np.nan, ""
    unit = parts["currency"] + (parts["unit"] or "").strip()
    has_minus = "-" in (parts["before"], parts["sign"])
    sign = -1 if has_minus or opens else 1  # accountants write −5 as (5)
    point = sign * _with_decimal_point(parts["digits"])
    comma = sign * _with_decimal_point(parts["digits"].translate(str.maketrans(".,", ",.")))
    return (point / 100, comma / 100, unit) if unit == "%" else (point, comma, unit)


def _with_decimal_point(digits: str) -> float:
    return float(re.sub("[, '’]", "", digits)) if _DIGITS.fullmatch(digits) else np.nan


def match_date(cell: Any) -> re.Match[str] | None:
    for spelling in _DATES:
        if match := spelling.fullmatch(str(cell)):
            return match
    return None


def read_dates(cells: pd.Series, first_year: int) -> pd.DataFrame:
    """Each cell's date if the day comes first (True) or the month (False); NaT if impossible."""
    found = list(map(match_date, cells.tolist()))
    has_zones = any(match["zone"] or match["offset"] for match in found if match)
    dates = {}
    for day_first in (True, False):
        iso = [_iso(match, day_first, first_year) if match else "" for match in found]
        parsed = pd.to_datetime(iso, errors="coerce", utc=has_zones, format="ISO8601")
        dates[day_first] = parsed.as_unit("us")
    return pd.DataFrame(dates, cells.index)


def _iso(match: re.Match[str], day_first: bool, first_year: int) -> str:
    part: dict[str, Any] = match.groupdict()
    day, month, year = part.get("day") or "1", part["month"], int(part["year"])
    if not month.isdigit():
        month = next(n for n, name in enumerate(_MONTHS.split(), 1) if re.match(name, month, re.I))
    if part.get("either") and not day_first:
        day, month = month, day
    if year < 100:
        year = first_year + (year - first_year) % 100
    if not part["hour"]:
        return f"{year}-{month:0>2}-{day:0>2}"
    hour = int(part["hour"])
    zone = part["offset"] or ("Z" if part["zone"] else "")
    if part["half"]:
        hour = hour % 12 + (12 if part["half"].lower() == "pm" else 0)
    return f"{year}-{month:0>2}-{day:0>2}T{hour:02}:{part['rest']}{zone}"
