"""`teacher/release.json` of format 1."""

from dataclasses import asdict
from typing import Any

from coursekit.grading.migrations import upgraded_item
from coursetools.grading.release.questions import criteria_in


def upgraded_release(data: dict[str, Any]) -> dict[str, Any]:
    """The stored release as format 2 holds it. Any other format comes back unchanged."""
    if data["format"] != 1:
        return data
    items, rubrics, hidden = data.pop("items"), data.pop("rubrics"), data.pop("hidden")
    return data | {
        "format": 2,
        "rules": 1,  # all or nothing, as format 1 graded
        "places": {
            name: {"tasks": [_task(item, rubrics.get(name, ""))]} for name, item in items.items()
        },
        "common": _variants(hidden | dict.fromkeys(rubrics)),
        "copies": {
            student: {"name": copy["name"], "deals": _variants(copy["draws"])}
            for student, copy in data["copies"].items()
        },
    }


def _variants(draws: dict[str, Any]) -> dict[str, Any]:
    return {name: {"draw": draw} for name, draw in draws.items()}


def _task(item: dict[str, Any], rubric: str) -> dict[str, Any]:
    criteria = [asdict(criterion) for criterion in criteria_in(rubric, item["points"])]
    return {"item": upgraded_item(item), "rubric": rubric, "criteria": criteria}
