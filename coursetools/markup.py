"""Markdown, formulas and Python code as HTML.

Formulas become MathML, which browsers draw with no script and no network.
"""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_CODE = Markup("<code>{}</code>")
_CONVERTER = LatexToMathML()
_MOST_NESTING = 800  # past it, a formula could overflow the converter's stack: it stays as typed
# Each search stops at the next opening sign, so a text full of unclosed ones takes linear time.
_FORMULA = re.compile(
    r"(?<!\\)(?:\$\$(?P<block>[^$]+)\$\$|\$(?P<inline>(?:(?!\n\n)[^$])+)\$"
    r"|\\\[(?P<square>(?:(?!(?<!\\)\\\[).)+?)\\\]|\\\((?P<round>(?:(?!\\\().)+?)\\\)"
    r"|\\begin\{(?P<name>(?:align|aligned|equation|eqnarray|gather|multline|split|cases|array)\*?)\}"
    r"(?:(?!\\begin\{(?P=name)\}).)+?\\end\{(?P=name)\})",
    re.DOTALL,
)
# In a proof, most of the signs that Markdown uses are mathematics: 2*x*y, R_(f), # of mistakes.
# They are markup only in these forms.
_SURE_MARKUP = (
    r"^#{2,6} ",
    r"^# (?=[A-ZÀ-Ý](?:[^\W_]|[ \xa0.,:;?'’-])*$)",  # a title in words, with no formula
    r"(?<![^\s(])\*\*(?:[^\W\d_]|\d+[.)])[^*\n]*(?<=\S)\*\*(?![\w*(])",  # **Step 1** or **1.**
    r"(?<![^\s(])(?<!\d )\*(?:[^\W\d_]|[ '’-]){4,}(?<=\S)\*(?![\w*(])",  # *words*, after no number
    r"(?<![\w`])`[^`\n]+`(?![\w`])",  # `code`, unlike the prime of f`(x)
    r"^```[a-z]*$",
)
_MARKUP_OR_SIGN = re.compile(rf"(?P<markup>{'|'.join(_SURE_MARKUP)})|[*_#`~]+", re.MULTILINE)
_SET_ASIDE = re.compile("\ue000(\\d+)\ue001")
# A browser would start a line with the comma that follows a formula.
_PUNCTUATED = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>\xa0?[,.;:?)]+')


@cache
def common_style() -> str:
    """The CSS that every page starts with, including the colours of code."""
    rules = HtmlFormatter().get_token_style_defs("pre")
    colours = "".join(re.sub(r" /\*.*", "", rule) for rule in rules)  # without their comments
    return Path(__file__).with_name("markup.css").read_text(encoding="utf-8") + colours


def to_html(markdown: str) -> str:
    """The Markdown as HTML. Its own tags stay text, and an unreadable formula is shown as code."""
    return _PUNCTUATED.sub(r'<span class="punctuated">\g<0></span>', _MARKDOWN.render(markdown))


def text_with_formulas(words: str) -> str:
    """Plain text as HTML. Only its formulas are interpreted, where Jupyter would find them."""
    parts: list[str] = []
    end = 0
    for found in _FORMULA.finditer(words):
        is_block = not (found["inline"] or found["round"])
        parts += [words[end : found.start()], _typed_formula(found, is_block)]
        end = found.end()
        if is_block and words.startswith("\n", end):
            end += 1  # a block ends its line by itself
    parts.append(words[end:])
    return str(Markup().join(parts))


def written_markdown(words: str) -> str:
    """A student's Markdown as HTML, with nothing left out that they typed.

    Its formulas are found as in `text_with_formulas`, and the stars of `2*x*y` stay stars.
    """
    kept: list[str] = []

    def set_aside(html: str) -> str:
        kept.append(html)
        return f"\ue000{len(kept) - 1}\ue001"

    def with_formula_set_aside(found: re.Match[str]) -> str:
        return set_aside(_typed_formula(found, is_block=not (found["inline"] or found["round"])))

    words = re.sub("[\ue000\ue001]", "\ufffd", words)
    words = _FORMULA.sub(with_formula_set_aside, words)
    words = _MARKUP_OR_SIGN.sub(lambda found: found["markup"] or set_aside(found[0]), words)
    return _SET_ASIDE.sub(lambda found: kept[int(found[1])], _WRITTEN.render(words))


def coloured(code: str) -> str:
    """Python code as HTML, with a span for each token. It belongs in a <pre>."""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _typed_formula(found: re.Match[str], is_block: bool) -> Markup:
    """A match of `_FORMULA` as MathML, or as it was typed if it cannot be converted."""
    latex = found["inline"] or found["round"] or found["block"] or found["square"] or found[0]
    nesting = latex.count("\\") + 2 * len(re.findall(r"\{|\\left", latex))
    mathml = _mathml(_in_amsmath(latex), is_block) if nesting <= _MOST_NESTING else None
    return Markup('<span class="formula">{}</span>').format(mathml or _CODE.format(found[0]))


def _in_amsmath(latex: str) -> str:
    """What MathJax draws in a notebook, in the terms that the converter knows."""
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # 5% is a percentage, and starts no comment
    latex = re.sub(r"\\label\{[^{}]*\}", "", latex).replace("{split}", "{aligned}")
    if "{eqnarray" in latex:
        latex = re.sub(r"&([^&]{0,12})&", r"&\1 ", latex.replace("{eqnarray", "{align"))
    # Jupyter numbers no equation.
    return re.sub(r"\{(align|equation|gather|multline)\}", r"{\1*}", latex)


def _mathml(latex: str, is_block: bool) -> Markup | None:
    """The formula as MathML, or None if the converter cannot read it."""
    # The converter takes \tag only inside an environment.
    untagged = re.sub(r"\\tag\{(.*?)\}", r"\\qquad\\text{(\1)}", latex)
    try:
        return Markup(_CONVERTER.convert_with_local_state(untagged, displaystyle=is_block))
    except LatexError:
        return None


def _markdown_formula(latex: str, options: dict[str, bool]) -> str:
    return str(_mathml(latex, options["display_mode"]) or _CODE.format(f"${latex}$"))


def _markdown_code(code: str, lang: str, _attributes: str) -> str:
    """The coloured code, or "" to let Markdown show it plain."""
    return coloured(code) if lang == "python" else ""


class _WithDrawings(MarkdownIt):
    """It accepts an inline SVG, like the other inline pictures. In an <img>, no script runs."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.startswith("data:image/svg+xml;base64,") or super().validateLink(url)


_MARKDOWN = _WithDrawings("js-default", {"highlight": _markdown_code}).use(
    dollarmath_plugin, renderer=_markdown_formula, double_inline=True, allow_labels=False
)
# The other rules would swallow a sign: the > or the - that starts a line, or [a](b).
_WRITTEN = MarkdownIt("zero", {"breaks": True}).enable(
    ["heading", "fence", "emphasis", "backticks", "newline"]
)
