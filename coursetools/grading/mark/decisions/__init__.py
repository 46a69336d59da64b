"""What the teacher decided, and the grades that follow.

Kept:       `actions` and `journal`; `marks` says what each decision holds
Worked out: `scores`, `totals` and `rows`, put together by `assembly` for the `gradebook`;
            `reasons` tells whether the student can see why a point is lost
Made:       `edits`; from a spreadsheet, through `revisions`, `spreadsheet` and `typed`
"""
