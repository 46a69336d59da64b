"""Put the grader's results and the journal's state together, into the rows of the class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from coursetools.grading.mark.decisions.actions import Key, State
from coursetools.grading.mark.decisions.groups import Groups
from coursetools.grading.mark.decisions.marks import ABOUT_A_ROW, Mark
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, rubric_of
from coursetools.grading.mark.notes import RowNote, listed
from coursetools.grading.mark.results import AskedQuestion, Entry, Results, Rubric
from coursetools.grading.people import fold


def make_rows(results: Results, state: State, earlier: Sequence[Row] = ()) -> list[Row]:
    """The rows, by label. One of `earlier` that is still right is kept, to spare its working."""
    entries = _entries(results, state)
    rubrics = {question.task: question for question in results.questions}
    maker = _RowMaker(results, state, {task: rubric_of(q, state) for task, q in rubrics.items()})
    shared, known = _rival_rows(entries, state), {row.page: row for row in earlier}
    rows = [
        maker.row(entry, entry.notes + shared.get(entry.page, []), known.get(entry.page))
        for entry in entries
    ]
    return sorted(rows, key=lambda row: (fold(row.label), row.label))


class _RowMaker:
    def __init__(self, results: Results, state: State, rubrics: dict[str, Rubric]) -> None:
        self.results, self.state, self.rubrics = results, state, rubrics
        self.keys_of: dict[str, list[Key]] = defaultdict(list)
        for key in state.standing():
            if key[0] in ABOUT_A_ROW:
                self.keys_of[key[1]].append(key)
        self.disputed_items = {key[1:] for key in state.disputes if key[0] == "item"}
        self.groups = Groups(results, state)
        self.commented: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        for (owner, question, comment), version in state.of_kind("commented").items():
            self.commented[owner, question][comment] = version

    def row(self, entry: Entry, found: list[RowNote], earlier: Row | None) -> Row:
        state, keys = self.state, self.keys_of.get(entry.page, [])
        ids = sorted({action.id for key in keys for action in state.standing()[key]})
        decided = {key: state.get(*key) for key in keys if state.get(*key) is not None}
        disputed = [key for key in keys if key in state.disputes]
        for key in disputed:
            if key[0] in ("cell", "remark"):  # these change no grade, so both are kept
                values = [action.changes[key] for action in state.disputes[key]]
                decided[key] = " | ".join(filter(None, values))
        questions = [self.results.questions[position] for position in entry.questions]
        scores = {question.name: self._score(entry, question) for question in questions}
        row = Row(entry, scores, self.results.max_points, found, decided, disputed, ids)
        return earlier if earlier and _has_same_fields(row, earlier) else row

    def _score(self, entry: Entry, question: AskedQuestion) -> Score:
        page, name, answer = entry.page, question.name, entry.answers.get(question.name)
        fingerprint = answer.fingerprint if answer else entry.fingerprint
        membership = self.groups.membership(page, name)
        group_mark = self._mark(membership.group, name)
        if group_mark:
            group_mark = replace(group_mark, judged=fingerprint)
        if membership.is_on_its_own:
            saved, rivals, groups = self._own_mark(page, name), self._rivals(page, name), []
        else:
            saved, rivals = group_mark, self._rivals(membership.group, name)
            groups = [*membership.former_groups, membership.group]

        comments, former_comments = self._comments(page, name, fingerprint, groups), {}
        if saved and saved.judged != fingerprint:
            former_comments = self._comments(page, name, saved.judged, [saved.copy_of])
        elif answer and answer.is_made_right:  # they may tell of a fault that is none
            since = self._comments(page, name, answer.comment_version, [])
            former_comments = {key: comments[key] for key in comments if key not in since}
            comments = since
        ticked = {(question.task, item) for item in saved.ticks} if saved else set()
        return Score(
            question=question,
            rubric=self.rubrics[question.task],
            answer=answer,
            fingerprint=fingerprint,
            saved=saved,
            comments=comments,
            former_comments=former_comments,
            membership=membership,
            group_mark=group_mark,
            is_group_followed=membership.group in self.groups.followed,
            offers=self.groups.offers(membership, name),
            rivals=rivals,
            has_disputed_item=not ticked.isdisjoint(self.disputed_items),
        )

    def _mark(self, owner: str, question: str) -> Mark | None:
        stored = self.state.get("mark", owner, question)
        return Mark(**stored) if stored else None

    def _own_mark(self, page: str, question: str) -> Mark | None:
        mark = self._mark(page, question)
        if mark is None or not mark.copy_of:
            return mark
        # The answer has changed since it got this copy. Its group has the points that it last had.
        original = self._mark(mark.copy_of, question)
        if original is None or not original.gives_points:
            return mark
        return replace(original, judged=mark.judged, copy_of=mark.copy_of)

    def _rivals(self, owner: str, question: str) -> tuple[str, ...]:
        return tuple(action.id for action in self.state.disputes.get(("mark", owner, question), []))

    def _comments(
        self, page: str, question: str, version: str, groups: list[str]
    ) -> dict[str, str]:
        """By id. Of the groups, then the row, the last to speak of a comment decides."""
        is_on: dict[str, bool] = {}
        for group in groups:
            is_on |= self.commented.get((group, question), {})
        for key, value in self.commented.get((page, question), {}).items():
            if value is False or value.startswith(version):
                is_on[key] = bool(value)
        ids = [key for key in is_on if is_on[key]]
        return {key: words for key in ids if (words := self.state.get("comment", question, key))}


def _has_same_fields(new: Row, old: Row) -> bool:
    """A new row or score has worked nothing out yet, so `vars` gives its fields alone."""

    def is_same(new_fields: dict[str, Any], earlier: Row | Score) -> bool:
        return new_fields.items() <= vars(earlier).items()

    if new.entry is not old.entry or not is_same(vars(new) | {"scores": old.scores}, old):
        return False
    return all(is_same(vars(score), old.scores[name]) for name, score in new.scores.items())


def is_removed(entry: Entry, state: State) -> bool:
    return entry.is_gone and state.get("removed", entry.page) == entry.fingerprint


def _entries(results: Results, state: State) -> list[Entry]:
    """Those of the last run that the teacher has not removed, then those that they added."""
    entries = {entry.page: entry for entry in results.entries if not is_removed(entry, state)}
    for (page,), label in state.of_kind("added").items():
        number = results.worksheet and results.worksheet.people.find_typed(label)
        added = Entry(
            label,
            questions=list(range(len(results.columns))),
            recipients=[number] if number else [],
            notes=[RowNote("missing")],
            is_gone=True,
        )
        entries.setdefault(page, added)
    return list(entries.values())


def _rival_rows(entries: list[Entry], state: State) -> dict[str, list[RowNote]]:
    """One note on each of the rows that would give a grade to the same person, by page."""
    rows_of = defaultdict(list)
    for entry in entries:
        if _gives_a_grade(entry, state):
            for person in _people_of(entry):
                rows_of[person].append(entry)
    notes: dict[str, list[RowNote]] = {}
    for (known_from, _), rivals in rows_of.items():
        different_work = {(entry.fingerprint, *sorted(entry.members)) for entry in rivals}
        is_a_teams_one_notebook = rivals[0].members and len(different_work) == 1
        if len(rivals) == 1 or is_a_teams_one_notebook:
            continue
        is_one_copy = known_from == "roster" and all(entry.answers for entry in rivals)
        labels = listed([entry.label for entry in rivals])
        note = RowNote("same_copy" if is_one_copy else "same_person", labels)
        for entry in rivals:
            notes.setdefault(entry.page, [note])
    return notes


def _gives_a_grade(entry: Entry, state: State) -> bool:
    is_handed_in = entry.answers and not entry.is_gone
    is_kept = state.get("confirmed", entry.page, "withdrawn") is not None
    return bool(is_handed_in or is_kept or state.get("total", entry.page))


def _people_of(entry: Entry) -> list[tuple[str, str]]:
    """Each person who gets its grade, with the list that they are known from."""
    people = [("roster", student) for student in entry.students]
    people += [("platform", number) for number in entry.recipients]
    if people:
        return people
    names = entry.members if entry.members or entry.number else [entry.name or entry.label]
    return [("name", name.casefold()) for name in names]
