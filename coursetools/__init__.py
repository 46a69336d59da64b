"""What a teacher or an author runs: the `coursekit` command. No notebook imports it."""

from pathlib import Path

from coursekit.common.language import CATALOGUES

CATALOGUES.append(Path(__file__).parent / "catalogue")
