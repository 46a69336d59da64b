"""A notebook as the site offers it: the learner's copy, and a first cell that gets the course."""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from coursekit.common.files import sha256
from coursekit.common.language import speaking, text
from coursekit.common.outline import (
    KEYS_FILE,
    OUTLINE,
    companion_sources,
    course_folder,
    lesson_sources,
    outline,
    teachers_keys,
)
from coursekit.common.sources import read_cells, source_digest
from coursetools.archives import package_files, zipped
from coursetools.course.course_file import DATA_PATH, names_data
from coursetools.course.fitting import NOTEBOOK_LINK
from coursetools.course.learner import Json, as_saved, learners_notebook
from coursetools.course.readiness import built_notebook
from coursetools.portable.archive import DataFile, archive_files

PACKAGE = "coursekit.zip"  # at the site's root. Saved notebooks ask for it by this name.
CONTENT = "coursekit/content/notebooks"
LIBRARIES = {
    **{name: name for name in ("numpy", "scipy", "pandas", "matplotlib", "ipywidgets")},
    "sklearn": "scikit-learn",
}

# If the course has no address, `book.js` writes the site's own in place of `site = ""`.
# The notebook keeps its own keys, since the site's may change while the learner works on it.
_FIRST_CELL = """# @title {title}
site = "{site}"
keys = "{keys}"


def get_course(name, lang, files):
    import io, pathlib, urllib.request, zipfile

    try:
        from coursekit.questions.downloads import use_installed

        if use_installed(name, "{version}", files):
            return
    except ImportError:
        pass
    kept = pathlib.Path(".risk-course", "{edition}.zip")
    if not zipfile.is_zipfile(kept):
        try:
            content = urllib.request.urlopen(site.rstrip("/") + "/{package}", timeout=30).read()
            zipfile.ZipFile(io.BytesIO(content))
        except Exception as error:
            raise RuntimeError({advice!r} + f" ({{error}})") from None
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(content)
    with zipfile.ZipFile(kept) as archive:
        script = {{}}
        exec(archive.read("unpack.py"), script)
        script["unpack"](archive, lang, files)
        script["restore_lesson"](name, keys)


get_course("{name}", "{lang}", {files})
del site, keys, get_course"""


def downloadable(name: str, lang: str, edition: str, data: Mapping[str, bytes]) -> str:
    """The text of the notebook, with its reveals waiting. `edition` is a digest of the package."""
    with speaking(lang):
        notebook = built_notebook(course_folder() / lang / f"{name}.ipynb")
        # Once before the reveals' prose is packed, and once for the cells that a learner gains.
        _link_to_the_site(notebook["cells"], lang)
        notebook = learners_notebook(notebook, name, labs=[])
        _link_to_the_site(notebook["cells"], lang)
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        for cell in code:
            cell["source"] = _with_warning(_with_data_beside(cell["source"]))
        if code:
            position = notebook["cells"].index(code[0])
            notebook["cells"].insert(position, _first_cell(name, lang, edition, data))
    return as_saved(notebook)


def package(data: Mapping[str, bytes]) -> bytes:
    """The zip that the first cell gets. `data` holds the course's files, as "data/wine.csv"."""
    members = package_files("coursekit")
    members[f"{CONTENT}/{OUTLINE.name}"] = OUTLINE.read_bytes()
    members[f"{CONTENT}/{KEYS_FILE}"] = json.dumps(teachers_keys()).encode()
    for name, source in lesson_sources().items():  # for the revision
        members[f"{CONTENT}/src/{name}.ipynb"] = _as_notebook(source, outline().languages)
    files = [DataFile(path, content, is_carried=True) for path, content in data.items()]
    return zipped(archive_files(members, files, LIBRARIES, takes_installed=False))


def _first_cell(name: str, lang: str, edition: str, data: Mapping[str, bytes]) -> Json:
    source = (lesson_sources() | companion_sources())[name]
    written = source.read_text(encoding="utf-8-sig")
    named = [path for path in data if names_data(written, path.removeprefix("data/"))]
    keys = zlib.compress(_as_notebook(source, [lang])) if name in lesson_sources() else b""
    code = _FIRST_CELL.format(
        title=text("portable.lesson_cell"),
        site=outline().url,
        keys=base64.b64encode(keys).decode(),
        package=PACKAGE,
        advice=text("portable.no_site"),
        name=name,
        version=source_digest(source),
        edition=edition,
        lang=lang,
        files=json.dumps({path: sha256(data[path]) for path in named}),
    )
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # JupyterLab's, and Colab's
    return {"cell_type": "code", "id": "get-course", "metadata": folded, "source": code}


def _link_to_the_site(cells: list[Json], lang: str) -> None:
    """The other notebooks are not beside this one, so its links lead to the site."""
    url = outline().url

    def on_the_site(found: re.Match[str]) -> str:
        page = "revision.ipynb" if found["name"] == "revision" else f"{found['name']}.html"
        anchor = (found["anchor"] or "").replace("cell-id=", "")
        return f"[{found['label']}]({url}{found['lang'] or lang}/{page}{anchor})"

    for cell in cells:
        if cell["cell_type"] == "markdown":
            prose = "".join(cell["source"]).replace(f"]({DATA_PATH}", f"]({url}data/")
            cell["source"] = NOTEBOOK_LINK.sub(on_the_site, prose) if url else prose


def _with_data_beside(code: str) -> str:
    """A learner's folder has the data beside `en/`. A notebook alone has it beside itself."""
    return code.replace(DATA_PATH, "data/")


def _with_warning(code: str) -> str:
    """In a new kernel the import fails, and Colab suggests pip. The traceback shows this line."""
    lines = code.split("\n")
    for number, line in enumerate(lines):
        if line.startswith(("from coursekit", "import coursekit")) and not line.endswith("\\"):
            lines[number] += f"  # {text('portable.never_pip')}"
            break
    return "\n".join(lines)


def _as_notebook(source: Path, languages: Iterable[str]) -> bytes:
    """A lesson's source as a notebook, which needs no jupytext. Each cell is given by language."""
    in_each = {lang: read_cells(source, lang) for lang in languages}
    cells = [
        {
            "cell_type": "code" if cell.is_code else "markdown",
            "metadata": {"tags": cell.tags, "lang": lang},
            "source": _with_data_beside(cell.source),
        }
        for twins in zip(*in_each.values(), strict=True)
        for lang, cell in zip(in_each, twins, strict=True)
    ]
    return json.dumps({"cells": cells}, ensure_ascii=False).encode()
