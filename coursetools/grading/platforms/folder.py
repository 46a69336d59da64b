"""No platform: each file or folder is named after its student. It takes what the others leave."""

import re
from collections import defaultdict

from coursetools.grading.downloads import File
from coursetools.grading.platforms.interface import Delivery, Sender

_EXTENSION = re.compile(r"(?<=.)(\.ipynb.*|\.\w{1,5})$", re.IGNORECASE)


def find_deliveries(files: list[File]) -> list[Delivery]:
    """`a.ipynb` and `a.pdf` go together. A folder `a` beside them is somebody else's."""
    by_name = defaultdict(list)
    for file in files:
        name = _EXTENSION.sub("", file.parts[0]) if file.is_loose else file.parts[0]
        by_name[name, file.is_loose].append(file)
    return [Delivery(Sender(name, name), by_name[name, loose]) for name, loose in sorted(by_name)]
