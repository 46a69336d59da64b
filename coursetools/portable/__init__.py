"""Notebooks that run where the course is not installed, such as on Colab.

A sheet carries a zip of `coursekit` in its first cell. A lesson gets one from the site.
"""
