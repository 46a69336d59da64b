"""A notebook as the site offers it: the learner's copy, and a first cell that gets the course."""

import json
import re
from pathlib import Path

from coursekit.common.language import speaking, text
from coursekit.common.outline import (
    CHANGES,
    OUTLINE,
    changes,
    companion_sources,
    course_folder,
    lesson_sources,
    outline,
)
from coursekit.common.sources import source_digest, written_cells
from coursetools.archives import files_in, package_files, zipped
from coursetools.course.fitting import NOTEBOOK_LINK
from coursetools.course.learner import Json, as_saved, learners_notebook
from coursetools.course.readiness import built_notebook
from coursetools.portable.archive import archive_files

PACKAGE = "coursekit.zip"  # at the site's root. Saved notebooks ask for it by this name.
LIBRARIES = {
    **{name: name for name in ("numpy", "scipy", "pandas", "matplotlib", "ipywidgets")},
    "sklearn": "scikit-learn",
}
# A learner's folder has the data beside `en/`. A notebook that travels alone has it beside itself.
IN_A_FOLDER, ALONE = "../data/", "data/"

# If the course has no address, `book.js` writes the site's own in place of `site = ""`.
_FIRST_CELL = """# @title {title}
site = "{site}"


def get_course(site, name, version, lang, files):
    import io, pathlib, urllib.request, zipfile

    try:
        from coursekit.questions.downloads import use_installed

        if use_installed(name, version, files):
            return
    except ImportError:
        pass
    kept = pathlib.Path(".risk-course", name + "-" + version + ".zip")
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


get_course(site, "{name}", "{version}", "{lang}", {files})
del site, get_course"""


def downloadable(name: str, lang: str) -> str:
    """The text of the notebook. Its reveals wait, as in a learner's folder."""
    notebook = built_notebook(course_folder() / lang / f"{name}.ipynb")
    for cell in notebook["cells"]:  # first, since the reveals' prose is about to be packed
        cell["source"] = _away_from_its_folder(cell, lang)
    notebook = learners_notebook(notebook, name, labs=[])
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    with speaking(lang):
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell["source"] = _with_warnings(cell["source"])
            else:
                cell["source"] = _linked(cell["source"], lang)
        if code:
            position = notebook["cells"].index(code[0])
            notebook["cells"].insert(position, _first_cell(name, lang))
    return as_saved(notebook)


def package() -> bytes:
    """The zip that the first cell gets. Its sources are notebooks, which need no jupytext."""
    inside = "coursekit/content/notebooks"
    data = _data()
    places = {name: f"{inside}/{name}" for name in data}
    members = package_files("coursekit") | {places[name]: data[name] for name in data}
    members[f"{inside}/{OUTLINE.name}"] = OUTLINE.read_bytes()
    members[f"{inside}/{CHANGES}"] = json.dumps(changes()).encode()
    for name, source in lesson_sources().items():
        members[f"{inside}/src/{name}.ipynb"] = _as_notebook(source)
    return zipped(archive_files(members, data, places, LIBRARIES, takes_installed=False))


def _data() -> dict[str, bytes]:
    return files_in(course_folder() / "data", "data")


def _first_cell(name: str, lang: str) -> Json:
    source = (lesson_sources() | companion_sources())[name]
    written = source.read_text(encoding="utf-8-sig")
    code = _FIRST_CELL.format(
        title=text("portable.lesson_cell"),
        site=outline().url,
        package=PACKAGE,
        advice=text("portable.no_site"),
        name=name,
        version=source_digest(source),
        lang=lang,
        files=json.dumps([file for file in _data() if file in written], ensure_ascii=False),
    )
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # JupyterLab's, and Colab's
    return {"cell_type": "code", "id": "get-course", "metadata": folded, "source": code}


def _away_from_its_folder(cell: Json, lang: str) -> str:
    source = "".join(cell["source"])
    if cell["cell_type"] == "code":
        return source.replace(IN_A_FOLDER, ALONE)
    return _linked(source, lang)


def _linked(prose: str, lang: str) -> str:
    """The other notebooks are not beside this one, so its links lead to the site."""
    url = outline().url
    if not url:
        return prose

    def on_the_site(found: re.Match[str]) -> str:
        page = "revision.ipynb" if found["name"] == "revision" else f"{found['name']}.html"
        anchor = (found["anchor"] or "").replace("cell-id=", "")
        return f"[{found['label']}]({url}{found['lang'] or lang}/{page}{anchor})"

    return NOTEBOOK_LINK.sub(on_the_site, prose).replace(f"]({IN_A_FOLDER}", f"]({url}data/")


def _with_warnings(code: str) -> str:
    """In a new kernel the import fails, and Colab then suggests pip. The traceback shows this."""
    warning = text("portable.never_pip")
    return re.sub(r"(?m)^from coursekit.* import [^(\n]*$", rf"\g<0>  # {warning}", code, count=1)


def _as_notebook(source: Path) -> bytes:
    cells = [
        {
            "cell_type": "code" if cell.is_code else "markdown",
            "metadata": {"tags": cell.tags, "lang": cell.lang},
            "source": cell.source.replace(IN_A_FOLDER, ALONE),
        }
        for cell in written_cells(source)
    ]
    return json.dumps({"cells": cells}, ensure_ascii=False).encode()
