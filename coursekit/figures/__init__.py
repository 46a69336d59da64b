"""The figures and explorers of the lessons, one module a lesson."""
