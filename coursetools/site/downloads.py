"""What the site offers to take away: the notebooks, the data, the bundle and the package."""

import re
from urllib.parse import urlsplit

from coursekit.common.files import sha256
from coursekit.common.outline import companion_sources, course_folder, lesson_sources, outline
from coursetools.archives import files_in
from coursetools.portable.lessons import PACKAGE, downloadable, package
from coursetools.portable.wheel import wheel, wheel_name

BUNDLE = "course.zip"
PAGES_BRANCH = "gh-pages"


def downloads() -> dict[str, str | bytes]:
    """All of them but the bundle, by their names in the site."""
    data = files_in(course_folder() / "data", "data")
    zipped = package(data)
    edition = sha256(zipped)[:12]
    files: dict[str, str | bytes] = {PACKAGE: zipped, wheel_name(): wheel()}
    for lang in outline().languages:
        for name in [*lesson_sources(), *companion_sources(), "glossary"]:
            files[f"{lang}/{name}.ipynb"] = downloadable(name, lang, edition, data)
    return files | data


def place_on_github() -> str:
    """Where the site's files lie, as "owner/repository/branch", or "" if that is not known.

    Colab opens a notebook from GitHub, and not from any address.
    """
    course = outline()
    if not course.url:  # the notebook would not know where to get the course
        return ""
    if course.github is not None:
        return course.github
    address = urlsplit(course.url)
    if not (pages := re.fullmatch(r"([\w-]+)\.github\.io", address.hostname or "")):
        return ""
    repository, *folders = address.path.strip("/").split("/")
    return "/".join([pages[1], repository or pages[0], PAGES_BRANCH, *folders])


def colab_address(name: str, lang: str) -> str:
    """The link that opens this notebook in Colab, or ""."""
    if not (place := place_on_github()):
        return ""
    owner, repository, branch = place.split("/", 2)
    return (
        f"https://colab.research.google.com/github/{owner}/{repository}/blob/{branch}"
        f"/{lang}/{name}.ipynb"
    )
