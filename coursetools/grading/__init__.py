"""Graded sheets, in the order of the work: `release`, `run`, `mark`, `report`."""

NUMERICAL = ("numpy", "scipy", "scikit-learn")  # a key can depend on their versions
TIME_LIMIT = 10.0  # seconds of computing, for each statement and each question
