"""Pack charts into files that a page loads one at a time. `assets/figures.js` unpacks them.

A piece is a table of parts, each stored once, whichever chart or language uses it. Inside a list
or an object, a string is the number of a part. An object with a key for each language is a choice,
and `{"is": …}` holds plain JSON.
"""

import base64
import gzip
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from coursekit.common.language import LANGUAGES
from coursetools.site.figures.charts import Verbatim

_json = lru_cache(maxsize=1024, typed=True)(json.dumps)


class Piece:
    def __init__(self) -> None:
        self.charts: list[str] = []
        self.parts: dict[str, int] = {}
        self.size = 0

    def add(self, versions: Sequence[Any]) -> None:
        """Add one chart, given in each language."""
        self.charts.append(self._stored(versions))

    def script(self) -> str:
        """A script, since a page opened from a disk may not fetch a file."""
        table = f'{{"charts":[{",".join(self.charts)}],"parts":[{",".join(self.parts)}]}}'
        packed = base64.b64encode(gzip.compress(table.encode(), 6, mtime=0)).decode()
        return f'document.currentScript.packed = "{packed}";\n'

    def _stored(self, versions: Sequence[Any]) -> str:
        """The JSON that stands for a value inside another."""
        first = versions[0]
        kind = type(first)
        if kind not in (dict, list) and versions.count(first) == len(versions):
            if kind is Verbatim:
                return self._part(f'{{"is":{first}}}')
            return self._part(_json(first)) if kind is str else _json(first)
        if kind is dict and all(one.keys() == first.keys() for one in versions):
            inside = [f'"{key}":{self._stored([one[key] for one in versions])}' for key in first]
            return self._part(f"{{{','.join(inside)}}}")
        if kind is list and all(len(one) == len(first) for one in versions):
            return self._part(f"[{','.join(map(self._stored, zip(*versions, strict=True)))}]")
        return self._stored([dict(zip(LANGUAGES, versions, strict=True))])

    def _part(self, written: str) -> str:
        if written not in self.parts:
            self.parts[written] = len(self.parts)
            self.size += len(written)
        return f'"{self.parts[written]}"'
