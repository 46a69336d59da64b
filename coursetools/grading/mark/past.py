"""What a run of `grade` keeps from the last one: each answer's earlier versions, and the groups."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coursetools.grading.mark.decisions.groups import group_of, likeness_of
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score
from coursetools.grading.mark.judging.findings import Answer
from coursetools.grading.mark.results import AskedQuestion, Results


@dataclass
class _Regraded:
    """An answer of this run, and what stood in its place."""

    page: str
    question: AskedQuestion
    answer: Answer
    last: Score | None

    @property
    def old(self) -> Answer | None:
        return self.last.answer if self.last else None

    @property
    def likeness(self) -> str:
        return likeness_of(self.question, self.answer)

    @property
    def is_unchanged(self) -> bool:
        return self.old is not None and self.old.fingerprint == self.answer.fingerprint

    @property
    def fails_as_before(self) -> bool:
        if self.old is None or not self.likeness:
            return False
        return likeness_of(self.question, self.old) == self.likeness


def with_their_past(results: Results, last_run: Results, last_rows: list[Row]) -> Results:
    regraded = list(_regraded(results, last_rows))
    for one in regraded:
        _keep_earlier_versions(one)
        if one.question.is_written:
            _keep_in_its_marked_group(one)
    automatic = [one for one in regraded if not one.question.is_written]
    were_gone = {entry.page for entry in last_run.entries if entry.is_gone}
    were_judged = [one for one in automatic if one.page not in were_gone]
    going_on = _groups_that_go_on(were_judged, was_updated=results.updates != last_run.updates)
    for one in automatic:
        one.answer = replace(one.answer, group_since=going_on.get(one.likeness, results.updates))
    _record_former_groups(automatic)

    answers: dict[str, dict[str, Answer]] = defaultdict(dict)
    for one in regraded:
        answers[one.page][one.question.name] = one.answer
    entries = [replace(one, answers=one.answers | answers[one.page]) for one in results.entries]
    return replace(results, entries=entries)


def _regraded(results: Results, last_rows: list[Row]) -> Iterator[_Regraded]:
    last_scores = {row.page: row.scores for row in last_rows}
    for entry in results.entries:
        if entry.is_gone:  # it was not judged again, so it stays as it was
            continue
        for question, answer in results.answers_of(entry):
            last = last_scores.get(entry.page, {}).get(question.name)
            yield _Regraded(entry.page, question, answer, last)


def _keep_earlier_versions(one: _Regraded) -> None:
    if one.old:
        versions = one.old.earlier | {one.old.fingerprint: one.old.text}
        versions.pop(one.answer.fingerprint, None)
        one.answer = replace(one.answer, earlier=versions)


def _keep_in_its_marked_group(proof: _Regraded) -> None:
    """A note that is added elsewhere would take it out of its group, and so reopen it."""
    has_a_groups_mark = proof.last and proof.last.follows_group and proof.last.is_marked
    has_a_note = any(part.is_note for part in proof.answer.parts)
    if proof.old and proof.is_unchanged and has_a_groups_mark and has_a_note:
        proof.answer = replace(proof.answer, signature=proof.old.signature)


def _groups_that_go_on(regraded: list[_Regraded], was_updated: bool) -> dict[str, int]:
    """Their `group_since`, by likeness. Any other likeness starts a new group.

    A corrected key may give a diagnosis to quite other answers. So a group outlives an update
    only if an unchanged member shows that its diagnosis still means the same.
    """
    going_on = {}
    for one in regraded:
        confirms_its_diagnosis = one.is_unchanged and one.fails_as_before
        if one.old and (confirms_its_diagnosis or not was_updated):
            going_on[likeness_of(one.question, one.old)] = one.old.group_since
    return going_on


def _record_former_groups(regraded: list[_Regraded]) -> None:
    """A newcomer takes those that all its fellows share, as if it had come with them."""
    of_fellows: dict[str, list[set[str]]] = defaultdict(list)
    newcomers = []
    for one in regraded:
        if one.old and (one.is_unchanged or one.fails_as_before):
            group = group_of(one.question, one.answer)
            former = {*one.old.former_groups, group_of(one.question, one.old)} - {"", group}
            one.answer = replace(one.answer, former_groups=sorted(former))
            of_fellows[one.likeness].append(former)
        elif one.likeness:
            newcomers.append(one)
    shared = {likeness: set.intersection(*sets) for likeness, sets in of_fellows.items()}
    for one in newcomers:
        one.answer = replace(one.answer, former_groups=sorted(shared.get(one.likeness, [])))
