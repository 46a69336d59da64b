"""The notebooks that are not lessons. nbval compares their outputs."""

import re

import nbformat
import pytest

from coursekit.common.language import LANGUAGES
from coursekit.common.outline import NOTEBOOKS, companion_sources
from coursetools.course.build import rehearse
from coursetools.site.guides import GUIDES


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", GUIDES)
def test_the_committed_notebook_is_current_and_its_links_lead_to_notebooks(name, lang):
    cells = rehearse(companion_sources()[name], lang).cells
    committed = nbformat.read(NOTEBOOKS / lang / f"{name}.ipynb", as_version=4).cells
    assert [cell.source for cell in cells] == [cell.source for cell in committed], (
        f"stale: run `coursekit build {name}`"
    )
    linked = {one for cell in cells for one in re.findall(r"\]\((\w+\.ipynb)", cell.source)}
    assert linked and all((NOTEBOOKS / lang / one).exists() for one in linked)
