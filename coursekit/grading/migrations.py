"""The checks that are packed in a sheet of format 1, which a student may still open."""

from typing import Any


def upgraded_checks(packed: dict[str, Any]) -> dict[str, Any]:
    """The packed checks as format 2 holds them. Any other format comes back unchanged."""
    if packed["format"] != 1:
        return packed
    items = {name: upgraded_item(item) for name, item in packed["items"].items()}
    return packed | {"format": 2, "items": items}


def upgraded_item(item: dict[str, Any]) -> dict[str, Any]:
    """An item of format 1, which only said whether the answer is a number, as format 2 holds it."""
    upgraded = dict(item)
    upgraded["form"] = "number" if upgraded.pop("wants_number") else ""
    return upgraded
