"""Numbers and dates as spreadsheets show them, read in each of the two ways that they allow."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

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
    r"\s?(?P<half>[ap]m)?\s?(?P<zone>Z|UTC|[-+]\d\d(?::?\d\d)?)?)?"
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
    if not isinstance(cell, str) or cell.isdecimal() or cell.lower() in ("inf", "-inf", "infinity"):
        return float(cell), float(cell), ""
    parts = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-"))
    if not parts or (parts["before"] == "(") != bool(parts["after"]):
        return np.nan, np.nan, ""
    unit = parts["currency"] + (parts["unit"] or "").strip()
    # Accountants write −5 as (5).
    sign = -1 if parts["after"] or "-" in (parts["before"], parts["sign"]) else 1
    point = sign * _with_decimal_point(parts["digits"])
    comma = sign * _with_decimal_point(parts["digits"].translate(str.maketrans(".,", ",.")))
    return (point / 100, comma / 100, unit) if unit == "%" else (point, comma, unit)


def _with_decimal_point(digits: str) -> float:
    return float(re.sub("[, '’]", "", digits)) if _DIGITS.fullmatch(digits) else np.nan


def match_date(cell: Any) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(str(cell)) for spelling in _DATES)), None)


def read_dates(cells: pd.Series, first_year: int) -> pd.DataFrame:
    """Each cell's date if the day comes first (True) or the month (False); NaT if impossible."""
    found = list(map(match_date, cells.tolist()))
    iso = {way: [_iso(x, way, first_year) if x else "" for x in found] for way in (True, False)}
    zoned = re.search(r"T[\d:.]+[-+Z]", " ".join(iso[True])) is not None
    dates = {way: pd.to_datetime(iso[way], "coerce", utc=zoned, format="ISO8601") for way in iso}
    return pd.DataFrame({way: dates[way].as_unit("us") for way in dates}, cells.index)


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
    hour, zone = int(part["hour"]), (part["zone"] or "").upper().replace("UTC", "Z")
    if part["half"]:
        hour = hour % 12 + (12 if part["half"].lower() == "pm" else 0)
    return f"{year}-{month:0>2}-{day:0>2}T{hour:02}:{part['rest']}{zone}"
