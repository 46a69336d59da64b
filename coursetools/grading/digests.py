"""Short digests of plain data. Marks are stored with them, so the recipe must not change."""

import json
from typing import Any

from coursekit.common.files import sha256


def digest(data: Any, length: int = 12) -> str:
    return sha256(json.dumps(data))[:length]
