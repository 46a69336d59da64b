"""Who did what on a card, and when, in words: its history, and the sides of a disagreement."""

import difflib
import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from coursekit.common.language import text
from coursetools.grading.desk.cards import Card
from coursetools.grading.desk.shares import shown_name
from coursetools.grading.mark.decisions.actions import Action, Key, State
from coursetools.grading.mark.decisions.groups import Offer
from coursetools.grading.mark.decisions.marks import Mark
from coursetools.grading.mark.decisions.rows import Row
from coursetools.grading.mark.decisions.scores import Score, edited_item
from coursetools.grading.report.wording import points_text


@dataclass(frozen=True)
class HistoryLine:
    action: Action
    what: str
    is_undone: bool

    @property
    def who(self) -> str:
        return shown_name(self.action.author)

    @property
    def when(self) -> str:
        """In this machine's time zone, or "" if it was not recorded."""
        local_time = time.localtime(self.action.time)
        return time.strftime("%Y-%m-%d %H:%M", local_time) if self.action.is_dated else ""


@dataclass(frozen=True)
class CardHistory:
    card: Card
    row: Row  # the member of the card that is shown
    state: State

    def lines(self) -> list[HistoryLine]:
        """Newest first."""
        keys = self._keys()
        return [self._line(action, keys) for action in reversed(self.state.history(keys))]

    def last_mark(self) -> HistoryLine | None:
        """The action that gave the points shown."""
        key = self._keys()[0]
        standing = self.state.standing().get(key)
        return self._line(standing[-1], [key]) if standing else None

    def sides(self) -> list[HistoryLine]:
        """The actions that disagree, oldest first. A second disagreement waits for its turn."""
        if not self.card.disputes:
            return []
        keys = list(self.card.disputes)
        return [self._line(action, keys) for action in self.state.disputes[keys[0]]]

    def offer(self, offer: Offer, readers: Counter[str]) -> HistoryLine:
        """The action that gave a mark on offer, with the comments that students would read."""
        sentences = [mark_text(self._score, replace(offer.mark, judged=""))]
        if readers:
            sentences.append(text("history.will_read"))
        members = len(self.card.rows)
        for words, count in readers.most_common():
            sentences.append(text("history.comment", words=words))
            if count < members:
                sentences.append(text("history.only_some", count=count, members=members))
        action = self.state.actions[offer.action_id]
        return HistoryLine(action, " ".join(sentences), is_undone=False)

    @property
    def _score(self) -> Score:
        return self.row.scores[self.card.question]

    def _keys(self) -> list[Key]:
        page, name = self.row.page, self.card.question
        if self.card.kind == "submission":
            confirmed = [key for key in self.state.standing() if key[:2] == ("confirmed", page)]
            return [("total", page), ("penalty", page), ("remark", page), *confirmed]
        owners = [self._score.group, page] if self._score.follows_group else [page]
        owners += self._score.membership.former_groups
        prefixes = [("commented", owner, name) for owner in owners]
        written = (key for action in self.state.actions.values() for key in action.changes)
        comments = dict.fromkeys(key for key in written if key[:3] in prefixes)
        return [*(("mark", owner, name) for owner in owners), *comments]

    def _line(self, action: Action, keys: list[Key]) -> HistoryLine:
        words = [self._words(key, action.changes[key]) for key in keys if key in action.changes]
        return HistoryLine(action, " ".join(dict.fromkeys(words)), self.state.is_undone(action))

    def _words(self, key: Key, value: Any) -> str:
        kind = key[0]
        if kind == "commented":
            words = self.state.get("comment", *key[2:]) or "…"
            return text("history.comment" if value else "history.comment_off", words=words)
        if value is None:
            return text(f"history.no_{kind}")
        if kind == "mark":
            return mark_text(self._score, Mark(**value))
        if kind == "item":
            item = edited_item(self._score.question, key[2], value)
            entry = "history.deleted_item" if value.get("is_deleted") else "history.item"
            return text(entry, points=item.points, words=item.text)
        if kind == "total":
            return text("history.total", points=value["before_penalty"])
        if kind == "penalty":
            percent = value.get("percent")
            return text(
                f"history.{'percent' if percent else 'penalty'}", off=percent or value["points"]
            )
        return text("history.confirmed" if kind == "confirmed" else "history.comment", words=value)


def mark_text(score: Score, mark: Mark) -> str:
    """Its points under today's rubric, and the numbers of its items."""
    if not mark.gives_points:
        return text("history.apart" if mark.is_apart else "history.no_mark")
    numbers = [str(number) for number, key in enumerate(score.rubric, 1) if key in mark.ticks]
    sentences = [text("history.mark", points=points_text(score.worth(mark)))]
    if numbers:
        sentences.append(text("history.ticks", numbers=", ".join(numbers)))
    if mark.judged not in ("", score.fingerprint):
        sentences.append(text("history.other_version"))
    return " ".join(sentences)


def changed_lines(score: Score) -> list[str]:
    """How the answer differs from the one that was marked: lines that start with +, - or a space.

    Empty if that version is not known here.
    """
    answer = score.answer
    if not (answer and score.saved and score.saved.judged in answer.earlier):
        return []
    old, new = answer.earlier[score.saved.judged].splitlines(), answer.text.splitlines()
    lines = list(difflib.unified_diff(old, new, n=1, lineterm=""))[2:]  # without the files' names
    return [" …" if line.startswith("@@") else line for line in lines[1:]]
