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
from coursetools.site.figures.charts import RawJson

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
        """The piece as a script, since a page opened from a disk may not fetch a file."""
        table = f'{{"charts":[{",".join(self.charts)}],"parts":[{",".join(self.parts)}]}}'
        packed = base64.b64encode(gzip.compress(table.encode(), 6, mtime=0)).decode()
        return f'document.currentScript.packed = "{packed}";\n'

    def _stored(self, versions: Sequence[Any]) -> str:
        """Store a value, given in each language. Returns the JSON that refers to it."""
        first = versions[0]
        if type(first) is dict:
            if all(version.keys() == first.keys() for version in versions):
                return self._stored_object(versions)
        elif type(first) is list:
            if all(len(version) == len(first) for version in versions):
                items = map(self._stored, zip(*versions, strict=True))
                return self._part(f"[{','.join(items)}]")
        elif versions.count(first) == len(versions):
            return self._stored_scalar(first)
        # The languages differ here.
        return self._stored([dict(zip(LANGUAGES, versions, strict=True))])

    def _stored_object(self, versions: Sequence[dict[str, Any]]) -> str:
        members = []
        for key in versions[0]:
            value = self._stored([version[key] for version in versions])
            members.append(f'"{key}":{value}')
        return self._part(f"{{{','.join(members)}}}")

    def _stored_scalar(self, value: Any) -> str:
        if type(value) is RawJson:
            return self._part(f'{{"is":{value}}}')
        if type(value) is str:
            return self._part(_json(value))
        return _json(value)

    def _part(self, part: str) -> str:
        """Add a part to the table, unless it is there. Returns its number, as a JSON string."""
        if part not in self.parts:
            self.parts[part] = len(self.parts)
            self.size += len(part)
        return f'"{self.parts[part]}"'
