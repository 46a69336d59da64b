"""HTML: the shell of every page, and Markdown.

Formulas become MathML, which browsers draw with no script and no network.
"""

import re
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from coursekit.common.language import language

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
# A browser would start a line with the comma that follows a formula.
_PUNCTUATED = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>\xa0?[,.;:?)]+')


def document(title: str, body: str, *, style: str = "", head: str = "", policy: str = "") -> str:
    """A whole page in the current language: the common style, then `style`, then `head`.

    `title` is text; `body` and `head` are HTML; `policy` is a Content-Security-Policy.
    """
    if policy:
        policy = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    return (
        f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">{policy}\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>\n'
        f"<style>{_common_style()}{style}</style>{head}</head>\n<body>{body}</body></html>\n"
    )


@cache
def _common_style() -> str:
    colours = HtmlFormatter().get_token_style_defs("pre")
    return Path(__file__).with_name("markup.css").read_text(encoding="utf-8") + "".join(
        re.sub(r" /\*.*", "", rule) for rule in colours
    )


def to_html(markdown: str) -> str:
    """HTML tags in the Markdown stay text. A formula that cannot be read is shown as code."""
    return _PUNCTUATED.sub(r'<span class="punctuated">\g<0></span>', _MARKDOWN.render(markdown))


def text_with_formulas(words: str) -> str:
    """Anybody's text, whole: only its formulas are interpreted, as Jupyter finds them."""
    parts, end = [], 0
    for found in _FORMULA.finditer(words):
        latex = found["inline"] or found["round"] or found["block"] or found["square"] or found[0]
        is_block = not (found["inline"] or found["round"])
        nesting = latex.count("\\") + 2 * len(re.findall(r"\{|\\left", latex))
        options = {"display_mode": is_block}
        drawn = _formula(_in_amsmath(latex), options) if nesting <= _MOST_NESTING else ""
        if not drawn.startswith("<math"):
            drawn = f"<code>{escape(found[0])}</code>"
        parts += [escape(words[end : found.start()]), f'<span class="formula">{drawn}</span>']
        end = found.end() + (is_block and words.startswith("\n", found.end()))
    return "".join(parts) + escape(words[end:])


def _in_amsmath(latex: str) -> str:
    """What MathJax draws in a notebook, in the terms that the converter knows."""
    latex = re.sub(r"\\label\{[^{}]*\}", "", latex).replace("{split}", "{aligned}")
    if "{eqnarray" in latex:
        latex = re.sub(r"&([^&]{0,12})&", r"&\1 ", latex.replace("{eqnarray", "{align"))
    return re.sub(
        r"\{(align|equation|gather|multline)\}", r"{\1*}", latex
    )  # as Jupyter: no numbers


def coloured(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _formula(latex: str, options: dict[str, bool]) -> str:
    # The converter takes \tag only inside an environment.
    untagged = re.sub(r"\\tag\{(.*?)\}", r"\\qquad\\text{(\1)}", latex)
    try:
        return _CONVERTER.convert_with_local_state(untagged, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>${escape(latex)}$</code>"


_MARKDOWN = MarkdownIt(
    "js-default", {"highlight": lambda code, lang, _: coloured(code) if lang == "python" else ""}
).use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)
