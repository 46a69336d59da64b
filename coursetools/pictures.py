"""The picture files that an author's Markdown shows."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

_IN_A_TAG = re.compile(r"""<img\b[^>]*?\bsrc\s*=\s*["']([^"']+)""", re.IGNORECASE)
_NO_FILE = ("data:", "http://", "https://")


class _KeepingAddresses(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def in_markdown(prose: str) -> list[str]:
    """The address of each file in a `![](…)`, as it is written. Those in code do not count."""
    addresses = [str(token.attrs["src"]) for token in _tokens(prose) if token.type == "image"]
    return [address for address in addresses if is_a_file(address)]


def in_tags(prose: str) -> list[str]:
    """The address of each `<img>`, be it a file's or not."""
    html = [token.content for token in _tokens(prose) if token.type.startswith("html_")]
    return _IN_A_TAG.findall("\n".join(html))


def is_a_file(address: str) -> bool:
    return not address.startswith(_NO_FILE)


def _tokens(prose: str) -> list[Token]:
    if "![" not in prose and "<img" not in prose.casefold():  # parsing every cell would be slow
        return []
    blocks = _KeepingAddresses().parse(prose)
    return [token for block in blocks for token in block.children or [block]]
