"""Each concept keeps one look in every lesson. The colours are Okabe and Ito's, which
colour-blind readers can tell apart; line styles and markers repeat the distinction."""

from dataclasses import dataclass
from typing import Any

WIDTH, HEIGHT, DPI = 8.0, 4.2, 110  # inches, inches, pixels an inch
TITLE_SIZE, TEXT_SIZE = 11.0, 9.5
TITLE_CHARACTERS = 92  # on each of its two lines


@dataclass(frozen=True)
class Look:
    colour: str
    dashes: Any = "-"
    marker: str = "o"


LOOKS = {
    "risk": Look("#000000"),
    "training": Look("#E69F00", "--", "s"),
    "test": Look("#0072B2", "-.", "o"),
    "validation": Look("#56B4E9", (0, (6, 1.5)), "v"),
    "kfold": Look("#009E73", (0, (4, 1, 1, 1, 1, 1)), "D"),
    "loo": Look("#CC79A7", (0, (2, 1)), "^"),
    "bound": Look("#D55E00", (0, (8, 2)), "P"),
    "failure": Look("#D55E00", "-", "X"),
    "data": Look("#666666"),
    "reference": Look("#888888", ":"),
    "model": Look("#5D3A9B"),
    # For what has no look of its own: two classes, or methods being compared.
    "first": Look("#5D3A9B", "-", "o"),
    "second": Look("#44AA99", "--", "^"),
    "third": Look("#999933", "-.", "s"),
    "fourth": Look("#882255", ":", "D"),
}


def typeset(label: str) -> str:
    """Subscripts as characters: Matplotlib's formulas are too slow to redraw under a slider."""
    return label.replace("_test", "ₜₑₛₜ").replace("_emp", "ₑₘₚ").replace("_loo", "ₗₒₒ")
