"""Actions, and the state that a set of them gives, in whatever order they arrived.

An action gives values to keys, and None takes a value away. It names the earlier actions on those
keys, which it replaces. If two actions on one key have not been replaced and give different
values, their authors disagree.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

Key = tuple[str, ...]  # its first word is its kind: see `marks`
Changes = dict[Key, Any]
_FIRST_REAL_TIME = 1e9


@dataclass(frozen=True, eq=False)
class Action:
    id: str
    author: str
    time: float  # in seconds since 1970
    changes: Changes = field(default_factory=dict)
    replaces: list[str] = field(default_factory=list)
    undoes: str = ""  # the id of an action, which then counts for nothing
    brings: list["Action"] = field(default_factory=list)  # those of an imported folder
    card: list[str] = field(default_factory=list)  # where on the desk it was taken

    @property
    def is_dated(self) -> bool:
        """False if its time was not recorded, and only gives its order."""
        return self.time >= _FIRST_REAL_TIME

    def stored(self) -> dict[str, Any]:
        """As JSON can hold it, without the parts that are empty."""
        parts = {
            "changes": list(self.changes.items()),
            "replaces": self.replaces,
            "undoes": self.undoes,
            "brings": [action.stored() for action in self.brings],
            "card": self.card,
        }
        filled = {name: part for name, part in parts.items() if part}
        return {"id": self.id, "author": self.author, "time": self.time} | filled

    @staticmethod
    def read(data: dict[str, Any]) -> "Action":
        return Action(
            id=data["id"],
            author=data["author"],
            time=float(data["time"]),
            changes={tuple(key): value for key, value in data.get("changes", [])},
            replaces=data.get("replaces", []),
            undoes=data.get("undoes", ""),
            brings=[Action.read(brought) for brought in data.get("brings", [])],
            card=data.get("card", []),
        )


class State:
    """The value of each key."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = _with_those_brought(list(actions))  # by id, oldest first
        self._undone = {action.undoes for action in self.actions.values()}
        self.in_force = [action for action in self.actions.values() if not self.is_undone(action)]
        self._history: dict[Key, list[Action]] = defaultdict(list)
        for action in self.in_force:
            for key in action.changes:
                self._history[key].append(action)
        self._standing = {key: _unreplaced(found) for key, found in self._history.items()}
        self._by_kind: dict[str, dict[Key, Any]] = defaultdict(dict)
        self.disputes: dict[Key, list[Action]] = {}
        for key, standing in self._standing.items():
            latest = standing[-1].changes[key]
            if latest is not None:
                self._by_kind[key[0]][key[1:]] = latest
            if any(action.changes[key] != latest for action in standing):
                self.disputes[key] = standing

    def get(self, *key: str) -> Any:
        """The value, or None. In a dispute, it is the latest one."""
        return self._by_kind[key[0]].get(key[1:])

    def of_kind(self, kind: str) -> dict[Key, Any]:
        """The values of that kind, oldest first, by the rest of their key."""
        return self._by_kind[kind]

    def standing(self) -> dict[Key, list[Action]]:
        """For each key, the actions that nothing has replaced."""
        return self._standing

    def ids_on(self, keys: Iterable[Key]) -> set[str]:
        """The ids of all the actions in force that gave a value to one of these keys."""
        return {action.id for key in keys for action in self._history.get(key, [])}

    def history(self, keys: Collection[Key]) -> list[Action]:
        """All the actions on one of these keys, oldest first, even those that were undone."""
        return [one for one in self.actions.values() if any(key in one.changes for key in keys)]

    def is_undone(self, action: Action) -> bool:
        return action.id in self._undone

    def with_those_replaced(self, ids: set[str]) -> set[str]:
        """These ids, and those of all that their actions replaced."""
        return ids.union(*(self.actions[key].replaces for key in ids if key in self.actions))

    def only_new(self, changes: Changes) -> Changes:
        """Those that change a value, or settle a dispute."""
        return {
            key: value
            for key, value in changes.items()
            if self.get(*key) != value or key in self.disputes
        }


def _with_those_brought(actions: list[Action]) -> dict[str, Action]:
    undone = {action.undoes for action in actions}
    brought = [one for action in actions if action.id not in undone for one in action.brings]
    in_order = sorted(actions + brought, key=lambda action: (action.time, action.id))
    return {action.id: action for action in in_order}


def _unreplaced(history: list[Action]) -> list[Action]:
    replaced = {earlier for action in history for earlier in action.replaces}
    return [action for action in history if action.id not in replaced]
