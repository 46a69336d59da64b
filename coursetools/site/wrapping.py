"""Let long formulas wrap.

Browsers never break a <math> element across lines. So a long one is written as several, cut where
print would cut it: first into clauses, at wide spaces and arrows, then before each operator.
"""

import re
from collections.abc import Iterable

from markupsafe import Markup

from coursetools.site.fragments import children, elements, inner_html, plain_text

SHORT_FORMULA = 16  # symbols, which fit on any line
SHORTEST_CHUNK = 3  # symbols, too few to stand alone

_FORMULA = re.compile(r"(?P<opening><math[^>]*>)(?P<content>.*?)</math>", re.DOTALL)
_OPERATOR = re.compile(r"<mo\b[^>]*>(=|≤|≥|&lt;|&gt;|≈|⟺|⟹|\+|−)</mo>")
_ARROWS = ("⟺", "⟹")
_WIDE_SPACE = re.compile(r'<mspace width="[12]em"/>')
_BRACKET = re.compile(r"<mo\b[^>]*>([][(){}])</mo>")

_ALIGNED = Markup('<span class="aligned">{}</span>')
_CELL = Markup("<span>{}</span>")
_CHUNK = Markup('<span class="chunk">{}</span>')
_MATH = Markup("{opening}{content}</math>")


def with_wrapping_formulas(html: Markup) -> Markup:
    """The same HTML, with each long formula cut into chunks."""
    return Markup(_FORMULA.sub(_wrapping_formula, html))


def _wrapping_formula(formula: re.Match[str]) -> str:
    content = Markup(formula["content"])
    if len(plain_text(content)) <= SHORT_FORMULA:
        return formula[0]
    opening = Markup(formula["opening"].replace('display="block"', 'displaystyle="true"'))
    if cells := _aligned_cells(content):  # a phone stacks them
        return _ALIGNED.format(_each_in(_CELL, [_chunked(opening, cell) for cell in cells]))
    return _chunked(opening, content)


def _aligned_cells(content: Markup) -> list[Markup]:
    """The cells, row by row, if the formula is a table of two columns. Otherwise none."""
    first, *others = elements(content)
    if others or not first.startswith("<mtable"):
        return []
    rows = [children(row) for row in children(first)]
    if any(len(row) != 2 for row in rows):
        return []
    return [inner_html(cell) for row in rows for cell in row]


def _chunked(opening: Markup, content: Markup) -> Markup:
    """A span for each clause, which holds a span and a <math> for each of its chunks."""
    clauses = []
    for chunks in _clauses(content):
        formulas = [_MATH.format(opening=opening, content=chunk) for chunk in chunks if chunk]
        if formulas:
            clauses.append(_each_in(_CHUNK, formulas))
    return _each_in(_CHUNK, clauses)


def _clauses(content: Markup) -> list[list[Markup]]:
    """The chunks of each clause, some of them empty. Nothing is cut inside brackets."""
    clauses = [[Markup()]]
    depth = 0
    for symbol in elements(content):
        if depth == 0 and _is_infix_operator(symbol):
            if plain_text(symbol) in _ARROWS:
                clauses.append([Markup()])
            elif len(plain_text(clauses[-1][-1])) > SHORTEST_CHUNK:
                clauses[-1].append(Markup())
            # At the start of a <math> it would pass for a sign, and lose its spaces.
            symbol = Markup('<mo form="infix"') + symbol[len("<mo") :]
        clauses[-1][-1] += symbol
        for bracket in _BRACKET.findall(symbol):
            depth += 1 if bracket in "([{" else -1
        if depth == 0 and _WIDE_SPACE.fullmatch(symbol):
            clauses.append([Markup()])
    return clauses


def _is_infix_operator(symbol: Markup) -> bool:
    is_sign = "lspace" in symbol  # the converter sets the spaces of a sign, as in −1
    return bool(_OPERATOR.fullmatch(symbol)) and not is_sign


def _each_in(wrapper: Markup, parts: Iterable[Markup]) -> Markup:
    return Markup().join(wrapper.format(part) for part in parts)
