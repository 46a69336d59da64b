"""The picture files that an author's Markdown shows."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

INLINE_PICTURE = re.compile(r"data:(image/[\w+]+);base64,([\w+/=]+)")
_TAG = re.compile(r"""<img\b[^>]*?\ssrc\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)[^>]*>""", re.IGNORECASE)
_UNQUOTED = re.compile(r"""(<img\b[^>]*?\ssrc\s*=\s*)([^\s>"']+)""", re.IGNORECASE)
_QUOTES = "\"'"
_INLINE_OR_ON_THE_WEB = ("data:", "http://", "https://")


class _KeepingAddresses(MarkdownIt):
    """It leaves "é.png" as it is, so that the address can be found again in the prose."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def in_markdown(prose: str) -> list[str]:
    """The address of each `![](…)`. Those in code do not count."""
    return [str(token.attrs["src"]) for token in _tokens(prose) if token.type == "image"]


def in_tags(prose: str) -> list[str]:
    """The address of each `<img>`."""
    html = [token.content for token in _tokens(prose) if token.type.startswith("html_")]
    return [address.strip(_QUOTES) for address in _TAG.findall("\n".join(html))]


def with_quotes(prose: str) -> str:
    """Each `<img src=a.png>` gets its quotes, without which Jupyter reads no inline picture."""
    return _UNQUOTED.sub(r'\1"\2"', prose)


def tags_as_markdown(prose: str) -> str:
    """Each `<img>` becomes a `![](…)`: the desk and the feedback show a tag as text."""
    return _TAG.sub(lambda tag: f"![]({tag[1].strip(_QUOTES)})", prose)


def emptied(prose: str) -> str:
    """Without the bytes of its inline pictures, which would slow down any search of the text."""
    return INLINE_PICTURE.sub("data:", prose)


def is_a_file(address: str) -> bool:
    return not address.startswith(_INLINE_OR_ON_THE_WEB)


def _tokens(prose: str) -> list[Token]:
    if "![" not in prose and "<img" not in prose.casefold():  # parsing every cell would be slow
        return []
    blocks = _KeepingAddresses().parse(prose)
    # A paragraph holds its tokens as children. A block of HTML is a token by itself.
    return [token for block in blocks for token in block.children or [block]]
