"""What releases 1.0.0 and 2.0.0 stored, turned into today's formats. No other code knows them.

releases           `teacher/release.json`
old_results        `answers.json` and the rest of a folder of results, when it is opened
old_journal        `marks.jsonl`
old_spreadsheets   `grades.csv`, and the marks typed in it
old_grader         the first run of today's grader on what an earlier one judged
"""

KEPT = ".before-upgrade"  # in a folder of results: the files as the earlier release left them
