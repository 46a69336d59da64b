"""Short digests of plain data. Marks are stored with them, so the recipe must not change."""

import hashlib
import json
from typing import Any


def digest(data: Any, length: int = 12) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:length]
