"""A site is made to be published, so a release or its results must not lie inside one."""

from pathlib import Path

from coursekit.common.language import text

SITE_MANIFEST = ".coursekit-site.json"
_HOLD_KEYS = ("teacher/release.json", "answers.json")  # of a release; of its results


def require_outside_a_site(folder: Path) -> None:
    for parent in (folder.resolve(), *folder.resolve().parents):
        if (parent / SITE_MANIFEST).exists():
            raise ValueError(text("sheets.inside_a_site", folder=folder, site=parent))


def require_no_key_inside(site: Path) -> None:
    found = [file for pattern in _HOLD_KEYS for file in site.rglob(pattern)]
    if found:
        raise ValueError(text("sheets.inside_a_site", folder=found[0].parent, site=site))
