"""Write an error with no more digits than it deserves."""

import math

from coursekit.common.language import number
from coursekit.project.study import Study


def shown(error: float, study: Study, up: bool = False) -> str:
    """Two significant digits, or three from 1,000 rows. A bound is rounded up, to stay true."""
    is_rate = study.task == "classification"
    digits = 2 if len(study) < 1000 else 3
    if error == 0:
        decimals = 2
    else:
        fewest_decimals = 2 if is_rate else 0  # a whole percentage, or a whole number
        decimals = max(digits - 1 - math.floor(math.log10(error)), fewest_decimals)
    if up:
        error = math.ceil(round(error * 10**decimals, 9)) / 10**decimals
    return number(error, f".{decimals - 2}%" if is_rate else f",.{min(decimals, 12)}f")
