"""Share blocks of HTML out among slides, by an estimate of their heights.

The estimate is rough. In the browser, `assets/slides.js` shrinks a slide that still does not fit.
"""

import math
import re
from collections.abc import Sequence

from markupsafe import Markup

from coursetools.site.fragments import children, elements, plain_text

# What a slide holds if it shrinks a little. Heights are in lines of text.
LINES_PER_SLIDE = 16
CHARACTERS_PER_LINE = 88

_DISPLAYED_FORMULA = '<div class="math'


def paginate(blocks: Sequence[Markup]) -> list[list[Markup]]:
    """The steps of each slide, on as few slides as will hold them, and filled evenly."""
    steps = _steps(blocks)
    fewest = len(_fill(steps, LINES_PER_SLIDE))
    # The shortest slides that need be no more numerous are the most even.
    for lines in range(1, LINES_PER_SLIDE):
        slides = _fill(steps, lines)
        if len(slides) == fewest:
            return slides
    return _fill(steps, LINES_PER_SLIDE)


def split_list(block: Markup) -> list[Markup]:
    """A list as lists of one item, which can be shown one at a time. Other blocks stay whole."""
    if block.startswith("<ul"):
        return [Markup("<ul>{}</ul>").format(item) for item in children(block)]
    if block.startswith("<ol"):
        start = re.match(r'<ol start="(\d+)', block)
        items = enumerate(children(block), int(start[1]) if start else 1)
        return [Markup('<ol start="{}">{}</ol>').format(number, item) for number, item in items]
    return [block]


def _steps(blocks: Sequence[Markup]) -> list[Markup]:
    """The blocks, joined wherever one must stay with the one before it."""
    steps: list[Markup] = []
    for block in blocks:
        if steps and _stays_with(steps[-1], block):
            steps[-1] += block
        else:
            steps.append(block)
    return steps


def _stays_with(previous: Markup, block: Markup) -> bool:
    """Whether `block` is a displayed formula, or anything but a figure under a heading."""
    if block.startswith(_DISPLAYED_FORMULA):
        return True
    follows_heading = bool(re.fullmatch(r"<h\d.*</h\d>", previous))
    return follows_heading and "<figure" not in block


def _fill(steps: Sequence[Markup], lines: float) -> list[list[Markup]]:
    """The steps of each slide, if a new one starts whenever `lines` would be passed."""
    slides: list[list[Markup]] = []
    room = 0.0
    for step in steps:
        height = sum(_height(block) for block in elements(step))
        if height > room:
            slides.append([])
            room = lines
        slides[-1].append(step)
        room -= height
    return slides


def _height(block: Markup) -> float:
    """About how many lines a block takes, with its margins."""
    if block.startswith(("<figure", "<img")):
        return 2 * LINES_PER_SLIDE  # so that it has a slide to itself
    if block.startswith(("<blockquote", "<ul", "<ol")):
        return sum(_height(child) for child in children(block))
    if block.startswith("<pre"):
        return 0.8 * block.count("\n") + 1.5
    if block.startswith(_DISPLAYED_FORMULA):
        rows = max(1, block.count("<mtr"))
        is_tall = "<mfrac" in block or "<munder" in block
        return 0.8 + rows * (2.2 if is_tall else 1.2)
    if table_rows := block.count("<tr"):
        return 0.5 + table_rows
    return 0.5 + math.ceil(len(plain_text(block)) / CHARACTERS_PER_LINE)
