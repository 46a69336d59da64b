"""From submissions to grades, in three jobs.

owners/      whose work it is
judging/     what it earns
decisions/   what the teacher decided, and the grades that follow

`entries` puts the first two together, and `results` stores that for the third.
"""
