"""Gather all that could be a written answer. It is never run, so a stray quote loses nothing."""

import base64
import contextlib
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from coursekit.common.files import write_whole
from coursetools.grading.downloads import File
from coursetools.grading.mark.judging.evidence import fingerprint
from coursetools.grading.mark.judging.findings import Part
from coursetools.grading.mark.judging.work import Check, OwnCell

MAX_ATTACHMENT = 50 * 2**20
MAX_FILES = 50
PICTURES = ("png", "jpg", "jpeg", "gif", "webp")
# Any other copy ends in .txt, so that a click on it runs nothing.
DOCUMENTS = ("pdf", "heic", "tif", "tiff", "bmp", "docx", "odt", "pptx", "xlsx", "ods", "zip")
LONG_REMARK = 20  # words, from which a comment or a string inside code may be an answer

_QUOTE = r"""(?:"{3}|'{3}|"|')"""
_STRING = re.compile(
    r"""^[ \t]*(?:\w+ *\+?= *\(?\s*)?[rRfFuU]{0,2}(?:("{3}|'{3})(.*?)(?:\1|\Z)|("|')([^\n]*)\3)""",
    re.MULTILINE | re.DOTALL,
)
_COMMENT = re.compile(r"#+ ?(.*)")
_NOTHING = re.compile(
    r"""^ *(sheet\.check\(["']\w+["']\)|(\w+ *= *)?\.\.\.|[()]) *$""", re.MULTILINE
)
_WORD = re.compile(r"(?<= )[^\W\d_]+(?=[,.;:]? )")
_SENTENCE = re.compile(r"(?:\b[^\W\d_]+[,;:]? +){4}[^\W\d_]")
_KEYWORD = re.compile(r"\b(?:for|in|if|else|not|import|as|from|lambda|return|while|None)\b")
_CODE = re.compile(r"^ *(?:(?:def|import|from|for|print)\b.*[:)]|import \w|\w+ *= *[\w.]+\()", re.M)
_INLINE_PICTURE = re.compile(r"data:(image/[\w+]+);base64,([\w+/=]+)")


@dataclass(frozen=True)
class Writing:
    """One submission's own cells and side files, and the folder for copies of the latter."""

    own: list[OwnCell]
    files: list[File]
    starters: dict[str, str]  # the id of each written question's answer cell
    attachments: Path

    def parts(self, name: str, check: Check | None) -> list[Part]:
        """What stands in the question's place, then what was found elsewhere."""
        here, elsewhere = [], []
        for one in self.own:
            answered = [other for other in self.starters if self._is_answer(one, other)]
            if name in answered or (one.place == name and not answered):
                here += [*_typed(one), *self._pictures(one)]
            elif not answered:
                shows_a_file = not one.cell.is_code or re.search("Image|imread", one.cell.source)
                elsewhere += [*_prose(one), *(self._pictures(one) if shows_a_file else [])]
        if check and (read := check.said.partition("\n\n")[2].strip()) and not self._has(name):
            here.insert(0, Part("text", read))  # its cell was emptied or deleted after the check
        found = [replace(part, elsewhere=True) for part in elsewhere]
        return here + [self._file(file) for file in self.files[:MAX_FILES]] + found + self._rest()

    def _is_answer(self, one: OwnCell, name: str) -> bool:
        assigned = re.search(rf"^[ \t]*{name} *\+?=", one.cell.source, re.MULTILINE)
        return bool(assigned) or one.cell.id == self.starters[name]

    def _has(self, name: str) -> bool:
        return any(self._is_answer(one, name) and _typed(one) for one in self.own)

    def _rest(self) -> list[Part]:
        return [Part("file", "/".join(file.parts), "", True) for file in self.files[MAX_FILES:]]

    def _pictures(self, one: OwnCell) -> Iterator[Part]:
        inline = dict(enumerate(_INLINE_PICTURE.findall(one.cell.source), 1))
        for name, (kind, encoded) in (one.cell.pictures | inline).items():
            with contextlib.suppress(ValueError):
                content = base64.b64decode(encoded) if "svg" not in kind else encoded.encode()
                yield self._copy(str(name), kind.partition("/")[2], content)

    def _file(self, file: File) -> Part:
        name = "/".join(file.parts)
        content = content_of(file)
        if content is None:
            return Part("file", f"{name} ({file.size})")
        return self._copy(name, PurePosixPath(name).suffix[1:].lower(), content)

    def _copy(self, name: str, extension: str, content: bytes) -> Part:
        extension = extension if extension in PICTURES + DOCUMENTS else "txt"
        copy = self.attachments / f"{hashlib.sha256(content).hexdigest()[:16]}.{extension}"
        if not copy.exists():
            write_whole(copy, content)
        return Part("picture" if extension in PICTURES else "file", name, copy.name)


def content_of(file: File) -> bytes | None:
    if file.open is None or file.size > MAX_ATTACHMENT:
        return None
    try:
        with file.open() as stream:
            return stream.read(file.size)
    except Exception:  # each kind of damage to a zip has its own
        return None


def fingerprint_of(parts: list[Part]) -> str:
    """A file counts by its content: platforms rename files on each upload."""
    texts = [part.text for part in parts if not part.file]
    return fingerprint(texts + sorted(part.file.partition(".")[0] for part in parts if part.file))


def _typed(one: OwnCell) -> list[Part]:
    """A cell in the question's place, whole but for the quotes around its strings."""
    source = one.cell.source
    if not one.cell.is_code and not re.match(rf"\s*\w+ *= *r?{_QUOTE}", source):
        return _text(_INLINE_PICTURE.sub("", one.typed))
    around = _NOTHING.sub("", _STRING.sub("", source))
    if _CODE.search(around):
        return [*_text("\n\n".join(_strings(source))), Part("code", source)]
    return _text(_unquoted(source))


def _prose(one: OwnCell) -> list[Part]:
    """From a cell that stands elsewhere, what is not code or a short comment on it."""
    if not one.cell.is_code:
        return _text(_INLINE_PICTURE.sub("", one.typed))
    strings = [found for found in _strings(_without_functions(one.cell.source)) if _is_prose(found)]
    strings = [found for found in strings if found.partition("\n")[0] in one.typed]  # not ours
    rest = _STRING.sub("", one.typed)
    printed = re.findall(r"""(["'])(.*)\1""", rest)
    strings += [found for _, found in printed if len(_WORD.findall(found)) >= LONG_REMARK]
    comments, code = "\n".join(_COMMENT.findall(rest)), _COMMENT.sub("", rest)
    if _SENTENCE.search(_KEYWORD.sub("=", re.sub(r"""(["']).*\1""", "", code))):
        return [Part("code", one.typed)]
    is_alone = not _NOTHING.sub("", code).strip()
    if _is_prose(comments) and (is_alone or len(comments.split()) >= LONG_REMARK):
        strings.append(comments)
    return _text("\n\n".join(strings))


def _is_prose(found: str) -> bool:
    return bool(_SENTENCE.search(found) or re.search(r"\$.+\$|\\[a-z]{3}|[≤≥]", found))


def _without_functions(source: str) -> str:
    """A docstring is about its function."""
    return re.sub(r"""(?ms)^ *def [^\n]*\n\s*r?("{3}|'{3}).*?\1""", "", source)


def _strings(source: str) -> list[str]:
    return [(found[2] or found[4] or "").strip() for found in _STRING.finditer(source)]


def _unquoted(source: str) -> str:
    pieces, start = [], 0
    for found in _STRING.finditer(source):
        pieces += [_uncommented(source[start : found.start()]), found[2] or found[4] or ""]
        start = found.end()
    pieces.append(_uncommented(source[start:]))
    return "\n\n".join(piece.strip() for piece in pieces if piece.strip(" .\n"))


def _uncommented(lines: str) -> str:
    return re.sub(r"(?m)^ *#+ ?", "", _NOTHING.sub("", lines))


def _text(written: str) -> list[Part]:
    return [Part("text", written.strip())] if written.strip(" .\n") else []
