"""The work of `simulate`. It builds on the formulas, which build on `_engine`."""
