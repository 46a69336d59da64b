"""A deck for each lab. It picks tagged cells of the lessons, so it cannot drift from them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, chain, groupby

from nbformat import NotebookNode

from coursekit.common.language import text
from coursetools.site.layout import LESSONS_OF_LAB, Book, icon_button, language_switch
from coursetools.site.lesson import Lesson, code_html, tags_of
from coursetools.site.prose import elements, inside, prose, words
from coursetools.site.questions.view import statement_and_options

KINDS = ("predict", "proof", "example", "statement", "recap", "slide")  # a cell's first one counts
LINES, LINE = 16, 88  # what a slide holds, if it shrinks a little: lines, and characters on each


@dataclass
class Slide:
    kind: str
    content: str
    header: str = ""
    notes: str = ""


def deck(lab: int, book: Book) -> str:
    lessons = [lesson for lesson in book.lessons if lesson.number in LESSONS_OF_LAB[lab]]
    title = text("site.lab", lab=lab)
    of_lessons = [_slides_of(lesson, book) for lesson in lessons]
    starts = accumulate(map(len, of_lessons), initial=2)
    outline = "".join(
        f'<li><a href="#slide-{start}">{escape(lesson.title)}</a></li>'
        for lesson, start in zip(lessons, starts, strict=False)
    )
    opening = f'<h1>{title}</h1><ul>{outline}</ul><p class="keys">{text("site.keys")}</p>'
    slides = [Slide("title", opening, f'<a href="index.html">{text("site.name")}</a>')]
    slides += chain(*of_lessons)
    sections = "\n".join(
        f'<section class="slide" id="slide-{number}"><div class="stage"><header>'
        f"<span>{slide.header} </span><span>{number} / {len(slides)}</span></header>"
        f'<div class="content {slide.kind}">{slide.content}</div></div>'
        + (
            f'<div class="notes" role="note" tabindex="0">{slide.notes}</div>'
            if slide.notes
            else ""
        )
        + "</section>"
        for number, slide in enumerate(slides, 1)
    )
    tools = (
        f'<nav class="tools" aria-label="{text("site.slides")}">'
        f'<button class="toggle" aria-pressed="false">{text("site.notes")}</button>'
        f'<button class="present">{text("site.present")}</button>'
        f"{language_switch(f'slides_lab{lab}')}"
        f"{''.join(map(icon_button, ('theme', 'previous', 'next')))}</nav>"
    )
    scripts = [f"../assets/{name}.js" for name in ("figures", "slides")]
    return book.bare_page(title, f"{tools}<main>{sections}</main>", "slides.css", scripts)


def _slides_of(lesson: Lesson, book: Book) -> list[Slide]:
    def kind_of(cell: NotebookNode) -> str:
        tagged = next((kind for kind in KINDS if kind in tags_of(cell)), "")
        return tagged or ("slide" if lesson.is_explorer(cell) else "")

    kicker = _kicker(text("site.lesson", number=lesson.name[:2]))
    title = f"{kicker}<h2>{escape(lesson.subject)}</h2>{prose(book.question_of(lesson))}"
    slides = [Slide("title", title)]
    for kind, run in groupby(lesson.cells, kind_of):
        cells = list(run)
        for group in [cells] if kind in ("proof", "example") else [[cell] for cell in cells]:
            if kind == "predict":
                slides += _vote(lesson, group[0])
            elif kind:
                blocks = [block for cell in group for block in _blocks(lesson, cell, kind)]
                slides += _spread(kind, lesson.section_of(group[0]), blocks)
            slides[-1].notes += "".join(prose(cell.metadata.get("notes", "")) for cell in group)
            for cell in group:
                slides += _answer(lesson, cell)
    for slide in slides:
        slide.header = f'<a href="{lesson.name}.html">{escape(lesson.title)}</a>'
    return slides


def _blocks(lesson: Lesson, cell: NotebookNode, kind: str) -> list[str]:
    blocks = list(elements(lesson.result(cell)))
    if cell.cell_type == "code" and not lesson.has_figure(cell):
        return [code_html(cell.source) + "".join(blocks)]
    if kind in ("proof", "example", "recap"):
        return [item for block in blocks for item in _items(block)]
    return blocks


def _items(block: str) -> list[str]:
    """A list as lists of one item, which can be shown one at a time."""
    if block.startswith("<ul"):
        return [f"<ul>{item}</ul>" for item in elements(inside(block))]
    if block.startswith("<ol"):
        first = int(found[1]) if (found := re.match(r'<ol start="(\d+)', block)) else 1
        items = enumerate(elements(inside(block)), first)
        return [f'<ol start="{number}">{item}</ol>' for number, item in items]
    return [block]


def _spread(kind: str, section: str, blocks: Sequence[str]) -> Iterator[Slide]:
    """On as few slides as will hold them, evenly. A formula stays with the words before it."""
    steps: list[str] = []
    for block in blocks:
        after_heading = (
            steps and re.fullmatch(r"<h\d.*</h\d>", steps[-1]) and "<figure" not in block
        )
        if steps and (after_heading or block.startswith('<div class="math')):
            steps[-1] += block
        else:
            steps.append(block)
    count = len(_filled(steps, LINES))
    fillings = (_filled(steps, lines) for lines in range(1, LINES + 1))
    pages = next(pages for pages in fillings if len(pages) == count)
    stepped = kind in ("proof", "example")
    for page in pages:
        content = "".join(
            f'<div class="step">{step}</div>' if stepped and position else step
            for position, step in enumerate(page)
        )
        kicker = _kicker(text(f"site.{kind}") + f" · {section}" * bool(section)) if stepped else ""
        yield Slide(kind if stepped else "", kicker + content)


def _filled(steps: Sequence[str], lines: float) -> list[list[str]]:
    pages: list[list[str]] = []
    room = 0.0
    for step in steps:
        height = sum(map(_height, elements(step)))
        if height > room:
            pages.append([])
            room = lines
        pages[-1].append(step)
        room -= height
    return pages


def _height(block: str) -> float:
    """Roughly, in lines. The page then shrinks a slide that still does not fit."""
    if block.startswith(("<figure", "<img")):
        return 2 * LINES
    if block.startswith(("<blockquote", "<ul", "<ol")):
        return sum(map(_height, elements(inside(block))))
    if block.startswith("<pre"):
        return 0.8 * block.count("\n") + 1.5
    if block.startswith('<div class="math'):
        rows = max(1, block.count("<mtr"))
        return 0.8 + rows * (2.2 if re.search("<mfrac|<munder", block) else 1.2)
    return 0.5 + (block.count("<tr") or math.ceil(len(words(block)) / LINE))


def _vote(lesson: Lesson, cell: NotebookNode) -> list[Slide]:
    """The prediction, with a count of hands for each option."""
    exercise = lesson.exercise_of(cell)
    if exercise is None:
        return [Slide("predict", _kicker(text("site.vote")) + lesson.result(cell))]
    statement, options = statement_and_options(exercise.draws[0])
    listed = "".join(
        f"<li><span>{option}</span>"
        f'<button aria-label="{text("site.one_more", option=letter)}">+1</button>'
        f'<input type="number" min="0" value="0" aria-label="{text("site.hands", option=letter)}">'
        "</li>"
        for letter, option in options.items()
    )
    return [
        Slide("predict", f'{_kicker(text("site.vote"))}{statement}<ul class="vote">{listed}</ul>')
    ]


def _answer(lesson: Lesson, cell: NotebookNode) -> list[Slide]:
    """Once a prediction's experiment has been shown: each option, with its verdict."""
    stated = lesson.exercise_of(cell)
    exercise = lesson.ends_reveal(cell) or (None if stated in lesson.reveals.values() else stated)
    if exercise is None or exercise.role != "prediction":
        return []
    (draw,) = exercise.draws
    _, options = statement_and_options(draw)
    why = draw["why_not"]
    listed = "".join(
        f'<li class="{"" if letter in why else "right"}"><div>{option}'
        f"{why.get(letter, draw['explanation'] or prose(text('questions.right')))}</div></li>"
        for letter, option in options.items()
    )
    told = (one for one in lesson.cells if lesson.reveals.get(one.id) is exercise)
    notes = "".join(prose(one.source) for one in told if one.cell_type == "markdown")
    content = f'{_kicker(text("site.answer"))}<ul class="options">{listed}</ul>'
    return [Slide("answer", content, notes=notes)]


def _kicker(label: str) -> str:
    return f'<p class="kicker">{label}</p>'
