"""What an answer keeps from the last run of `grade`: its earlier versions, and its groups."""

from dataclasses import replace

from coursetools.grading.mark.decisions.groups import group_of, likeness_of
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import Entry, Results


def with_their_past(results: Results, last_run: Results, last_rows: list[Row]) -> Results:
    lasting = _lasting_groups(results, last_run, last_rows)
    last_scores = {row.page: row.scores for row in last_rows}

    def remembering(entry: Entry) -> Entry:
        answers = dict(entry.answers)
        for question in (results.questions[position] for position in entry.questions):
            if answer := answers.get(question.name):
                if not question.is_written:  # no key says which proofs are alike
                    since = lasting.get(likeness_of(question, answer), results.updates)
                    answer = replace(answer, group_since=since)
                last = last_scores.get(entry.page, {}).get(question.name)
                answers[question.name] = _following(answer, last) if last else answer
        return replace(entry, answers=answers)

    # One that is gone was not judged again, so it stays as it was.
    entries = [entry if entry.is_gone else remembering(entry) for entry in results.entries]
    return replace(results, entries=entries)


def _lasting_groups(results: Results, last_run: Results, last_rows: list[Row]) -> dict[str, int]:
    """The `group_since` of each group that goes on, by its likeness.

    A corrected key may give a diagnosis to quite other answers. So after an update, a group goes
    on only if one of its members shows that the diagnosis still means the same.
    """
    new_answers = {entry.page: entry.answers for entry in results.entries if not entry.is_gone}
    lasting = {}
    for row in (row for row in last_rows if not row.entry.is_gone):
        for name, score in row.scores.items():
            old, new = score.answer, new_answers.get(row.page, {}).get(name)
            if old is None:
                continue
            likeness = likeness_of(score.question, old)
            is_unchanged = new is not None and new.fingerprint == old.fingerprint
            fails_as_before = new is not None and likeness_of(score.question, new) == likeness
            if results.updates == last_run.updates or (is_unchanged and fails_as_before):
                lasting[likeness] = old.group_since
    return lasting


def _following(answer: Answer, last: Score) -> Answer:
    """The answer, with what it keeps of the one that the last run found in its place."""
    old = last.answer
    if old is None:
        return answer
    if answer.fingerprint != old.fingerprint:
        versions = old.earlier | {old.fingerprint: old.text}
        versions.pop(answer.fingerprint, None)
        return replace(answer, earlier=versions)
    answer = replace(answer, earlier=old.earlier)
    if not last.question.is_written:
        groups = {*old.former_groups, last.group} - {"", group_of(last.question, answer)}
        return replace(answer, former_groups=sorted(groups))
    has_a_note = any(part.is_note for part in answer.parts)
    if has_a_note and last.follows_group and last.is_marked:
        return replace(answer, signature=old.signature)  # so that a new note does not reopen it
    return answer
