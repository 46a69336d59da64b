"""What the site offers to take away: the notebooks, the data, the bundle and the package."""

import re
from urllib.parse import urlsplit

from coursekit.common.outline import companion_sources, course_folder, lesson_sources, outline
from coursetools.archives import files_in
from coursetools.course.bundle import bundle
from coursetools.portable.lessons import PACKAGE, downloadable, package
from coursetools.portable.wheel import wheel, wheel_name

BUNDLE = "course.zip"
PAGES_BRANCH = "gh-pages"


def notebooks() -> dict[str, str]:
    names = [*lesson_sources(), *companion_sources(), "glossary"]
    return {
        f"{lang}/{name}.ipynb": downloadable(name, lang)
        for lang in outline().languages
        for name in names
    }


def archives_and_data() -> dict[str, bytes]:
    archives = {BUNDLE: bundle(), PACKAGE: package(), wheel_name(): wheel()}
    return archives | files_in(course_folder() / "data", "data")


def place_on_github() -> str:
    """Where the site's files lie, as "owner/repository/branch", or "" if that is not known.

    Colab opens a notebook from GitHub, and not from any address.
    """
    course = outline()
    if not course.url or course.github is not None:
        return course.url and (course.github or "")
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
