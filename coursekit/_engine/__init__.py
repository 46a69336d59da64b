"""What the formulas are built on. It imports none of them, and a learner need not open it."""
