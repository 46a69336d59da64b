"""Write the site: plain files that open from a disk as well as from any static host."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coursekit.common.language import LANGUAGES, speaking
from coursekit.common.sources import NOTEBOOKS, lesson_sources
from coursetools.manifest import Manifest
from coursetools.site.figures.view import roles_style
from coursetools.site.home import entrance
from coursetools.site.layout import Book
from coursetools.site.material import Material
from coursetools.site.packages import NUMPY, PACKAGES, PYODIDE, Package, fonts_style
from coursetools.site.pages import pages
from coursetools.site.questions.runtime import course_archive
from coursetools.site.sources import read_sources

ASSETS = Path(__file__).parent / "assets"
RECORD = ".coursekit-site.json"
RUNTIME = "python/course.zip"
MOST_WORKERS = 8


def write_site(folder: Path) -> list[str]:
    """Returns the packages that it had to do without."""
    written = Manifest(folder, RECORD)
    downloads = _downloads()
    if any(map(written.is_users, downloads)):
        written.write_all(downloads)  # a learner's folder is refused now, before the long work
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_WORKERS)) as pool:
        fetched = pool.map(Package.files, PACKAGES)
        sources = read_sources()
        materials = list(pool.map(Material.of, sources["python"], sources["python"].values()))
    got = {package.name: files for package, files in zip(PACKAGES, fetched, strict=True)}
    assets = _assets({name: file for files in got.values() for name, file in files.items()})
    files: dict[str, str | bytes] = {"index.html": entrance(), ".nojekyll": "", **downloads}
    files |= {f"assets/{name}": content for name, content in assets.items()}
    files |= {name: piece for one in materials for name, piece in one.figures["files"].items()}
    for lang in LANGUAGES:
        with speaking(lang):
            book = Book([one.lesson for one in materials], sources["terms"][lang], assets)
            for part in [pages(book), *(one.scripts(RUNTIME in assets) for one in materials)]:
                files |= {f"{lang}/{name}": content for name, content in part.items()}
    written.write_all(files, prune=True)
    return [name for name, files in got.items() if not files]


def _downloads() -> dict[str, bytes]:
    notebooks = [
        NOTEBOOKS / lang / f"{name}.ipynb" for lang in LANGUAGES for name in lesson_sources()
    ]
    files = [*notebooks, *(NOTEBOOKS / "data").glob("[!._]*.*")]
    return {file.relative_to(NOTEBOOKS).as_posix(): file.read_bytes() for file in files}


def _assets(theirs: dict[str, bytes]) -> dict[str, str | bytes]:
    assets: dict[str, str | bytes] = {**theirs}
    ours = {file.name: file.read_text(encoding="utf-8") for file in ASSETS.glob("[!.]*.*")}
    # A page waits for its styles and its first figure, so each comes in one request.
    shared = [ours.pop(name) for name in ("theme.css", "figures.css", "exercises.css")]
    for name in ("book.css", "slides.css"):
        ours[name] = "".join([fonts_style(theirs), roles_style(), *shared, ours[name]])
    ours["figures.js"] = ours.pop("chart.js") + ours["figures.js"]
    assets |= ours
    if {*PYODIDE.members, *NUMPY.members} <= theirs.keys():
        assets[RUNTIME] = course_archive()
    return assets
