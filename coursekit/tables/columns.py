"""Give each column its type. What can be read in two ways is settled by evidence, or asked."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from coursekit.common.language import text
from coursekit.tables.layout import say
from coursekit.tables.spellings import match_date, read_dates, read_numbers

_ERRORS = "#N/A #DIV/0! #VALUE! #VALEUR! #REF! #NAME? #NOM? #NUM! #NOMBRE! #NULL! #NUL!"
MISSING = {"", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "Null", "<NA>", *_ERRORS.split()}
# These may be labels, so they count as gaps only among numbers, dates and booleans.
PLACEHOLDERS = "NA na - -- – — ? . .. None none ND nd n.d. n.a. NC nc NaT"
_DATE_NAME = r"(?i)(?<![a-z])(date|day|jour)(?![a-z])"  # for a warning only
BOOLEANS = {"true": True, "vrai": True, "false": False, "faux": False}


class Options(NamedTuple):
    separator: str | None
    decimal: str | None
    day_first: bool | None
    first_year: int | None
    missing: Collection[str] | None


def typed(cells: pd.DataFrame, options: Options) -> pd.DataFrame:
    table = cells.set_axis(_distinct(list(cells.columns)), axis="columns")
    gaps = {"", *map(str, options.missing or ())}
    gaps |= MISSING | set(PLACEHOLDERS.split()) if options.missing is None else set()
    # Each distinct cell is read once, and is indexed by the first line that holds it.
    places, words = {}, {}
    for name in table.select_dtypes(exclude=["number", "datetime"]):
        places[name] = pd.factorize(table[name].to_numpy())[0]
        is_new = np.diff(np.maximum.accumulate(places[name]), prepend=-1) > 0
        words[name] = _tidy(table[name][is_new], in_workbook=options.separator is None)
    known = {name: column[~column.isin(gaps)] for name, column in words.items()}
    readings = {name: _readings(known[name], options) for name in words}
    # One program wrote the whole file, so a clear column settles an ambiguous one.
    in_file = {way for ways in readings.values() for way in _proved(ways)}
    if (table.head(1000).select_dtypes(float) % 1 > 0).any(axis=None):
        in_file.add("," if options.separator == ";" else ".")
    na_is_a_gap = any(not readings[x].empty and words[x].eq("NA").any() for x in words)
    for name, column in words.items():
        if not readings[name].empty:
            values = _settled(known[name], readings[name], in_file, options).reindex(column.index)
        elif 0 < len(known[name]) < 20 and known[name].astype(str).str.lower().isin(BOOLEANS).all():
            values = column.str.lower().map(BOOLEANS).astype("boolean")
        else:
            values = _labels(column, gaps if options.missing is not None else None, na_is_a_gap)
        table[name] = values.array.take(places[name])
    for name, column in table.select_dtypes("number").items():
        values = column.to_numpy()
        if (abs(values) < 2**53).all() and (values == values.round()).all():
            table[name] = values.astype("int64")
        if re.search(_DATE_NAME, name) and 20_000 < column.min() <= column.max() < 60_000:
            say("day_numbers", **_first(column, column.notna()))
    return table


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for at, typed in enumerate(names, 1):
        base = unicodedata.normalize("NFC", " ".join(typed.split())) or f"column_{at}"
        choices = (f"{base}_{copy}" if copy > 1 else base for copy in range(1, at + 1))
        taken[next(name for name in choices if name not in taken)] = None
    return list(taken)


def _tidy(cells: pd.Series, in_workbook: bool) -> pd.Series:
    """One spelling for text that looks the same: no outer spaces, and composed accents."""
    joined = " " if in_workbook else "".join(cells.tolist())
    if joined.isascii() and joined.isprintable() and " " not in joined:
        return cells
    tidy = cells.astype(str).str.normalize("NFC").str.replace("\xa0", " ").str.strip()
    return tidy.astype(object).mask(cells.map(type).eq(float), cells)


def _first(cells: pd.Series, among: pd.Series) -> dict[str, Any]:
    return {"column": cells.name, "line": int(among.idxmax()), "value": cells[among.idxmax()]}


def _has_codes(cells: pd.Series) -> bool:
    """Whether a number would lose something: a leading zero, or digits past the 15th."""
    code = r"(?m)^(?:\+?0\d(?![\d ]*\.[\d ]*$)[\d .]*|\d{16,})$"
    return re.search(code, "\n".join(map(str, cells.tolist()))) is not None


def _readings(cells: pd.Series, options: Options) -> pd.DataFrame:
    """The cells as dates or as numbers, in both ways; empty for text. A slip is named."""
    sample, first_year = cells.iloc[:: 1 + len(cells) // 30], options.first_year or 1950
    if cells.empty or not any(map(str.isdigit, "".join(map(str, sample)))):
        return pd.DataFrame()
    if sum(map(bool, map(match_date, sample))) > len(sample) / 2:
        ways = read_dates(cells, first_year)
        unread = ways[ways.count().idxmax()].isna()
    elif _has_codes(sample) or read_numbers(sample).isna().all(axis=None) or _has_codes(cells):
        return pd.DataFrame()
    else:
        ways = read_numbers(cells)
        unread = ways.isna().all(axis="columns")
    if 0 < unread.mean() <= 1 / 3:
        say("kept_as_text", **_first(cells, unread))
    return pd.DataFrame() if unread.any() else ways


def _proved(ways: pd.DataFrame) -> set[Any]:
    """The decimal marks, or the orders of day and month, without which a cell has no value."""
    return {way for way, other in zip(ways, ways.columns[::-1], strict=True) if ways[other].hasnans}


def _settled(cells: pd.Series, ways: pd.DataFrame, in_file: set, options: Options) -> pd.Series:
    (one, other), is_date = ways.columns, "." not in ways
    is_open = ways.notna().all(axis="columns") & (ways[one] != ways[other])
    asked = {options.day_first if is_date else options.decimal} - {None}
    chosen = (_proved(ways) or asked) if is_date else (asked or _proved(ways))
    chosen = chosen or in_file & {one, other}
    usual = {",": ".", ";": ","}.get(options.separator or "")  # 1.234 between commas, 1,234 …
    if not (chosen or is_date) and usual and all(usual in cell for cell in cells[is_open]):
        chosen = {usual}
    if not (is_date or asked or _proved(ways)) and is_open.any() and cells.str.isdecimal().any():
        # Beside 850, the zeros of 1,200 are not decimals, whatever other columns do.
        chosen -= {cell[-4:-3] for cell in cells[is_open] if cell.endswith("0")}
    if is_open.any() and len(chosen) != 1:
        key = "tables.which_date_order" if is_date else "tables.which_decimal"
        raise ValueError(text(key, **_first(cells, is_open)))
    values = ways[one].fillna(ways[other]) if one in chosen else ways[other].fillna(ways[one])
    if not is_date:
        return values
    if options.first_year is None and (is_short := ~cells.str.contains(r"\d{4}")).any():
        if (is_ahead := is_short & (values.dt.year > pd.Timestamp.now().year)).any():
            raise ValueError(text("tables.which_century", **_first(cells, is_ahead)))
        say("century", **_first(cells, is_short), year=values[is_short].iloc[0].year)
    return values


def _labels(cells: pd.Series, gaps: set[str] | None, na_is_a_gap: bool) -> pd.Series:
    labels = cells.astype(str)
    if gaps is None and "NA" in cells.to_numpy():
        # Beside EU and APAC, NA is North America.
        others = labels[~labels.isin({"NA", *MISSING})]
        is_code = len(others) > 0 and others.str.fullmatch("[A-Z]{2,5}").all()
        if is_code or not na_is_a_gap:
            say("na_is_label" if is_code else "na_is_gap", **_first(labels, labels == "NA"))
        gaps = MISSING if is_code else {"NA", *MISSING}
    return labels.mask(cells.isin(gaps or MISSING))
