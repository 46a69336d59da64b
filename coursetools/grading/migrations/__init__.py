"""What releases 1.0.0 and 2.0.0 stored, turned into today's formats.

Other code calls these modules when it opens a file, and knows nothing of the old formats.

releases           `teacher/release.json`
checks             what a check left in its output
old_results        `answers.json` and the rest of a folder of results, when it is opened
old_journal        `marks.jsonl`
old_spreadsheets   `grades.csv`, and the marks typed in it
old_grader         the first run of today's grader on what an earlier one judged
"""

KEPT = ".before-upgrade"  # in a folder of results: the files as the earlier release left them
