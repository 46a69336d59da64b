import ast
import re
import string
from pathlib import Path

import jinja2
import pytest

import coursekit
import coursetools
from coursekit.common.language import (
    CATALOGUES,
    LANGUAGES,
    entries,
    number,
    set_language,
    speaking,
)
from coursekit.common.sources import fill, read_cells

TOPICS = [path.stem for folder in CATALOGUES for path in folder.glob("*.toml")]
MODULES = [
    module
    for package in (coursekit, coursetools)
    for module in Path(package.__file__).parent.rglob("*.py")
]
TEMPLATES = sorted(Path(coursetools.__file__).parent.rglob("*.html"))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_entry_has_both_languages_with_the_same_fields(topic):
    for name, entry in entries(topic).items():
        assert tuple(entry) == LANGUAGES, name
        english, french = (
            {field for _, field, _, _ in string.Formatter().parse(entry[lang]) if field}
            for lang in LANGUAGES
        )
        assert english == french, name


def test_every_key_in_the_code_is_in_the_catalogue():
    for module in MODULES:
        for node in ast.walk(ast.parse(module.read_text(encoding="utf-8"))):
            is_text = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "text"
            if is_text and isinstance(node.args[0], ast.Constant):
                topic, name = node.args[0].value.split(".", 1)
                assert name in entries(topic), (module.name, name)


def keys_in_template(source):
    """The keys that it spells out in `text(key)` or `text_in(lang, key)`."""
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        position = {"text": 0, "text_in": 1}.get(getattr(call.node, "name", ""))
        if position is not None and isinstance(call.args[position], jinja2.nodes.Const):
            yield call.args[position].value


def test_every_key_in_a_template_is_in_the_catalogue():
    used = [
        (template.name, key)
        for template in TEMPLATES
        for key in keys_in_template(template.read_text(encoding="utf-8"))
    ]
    assert ("book.html", "site.skip") in used
    for template, key in used:
        topic, name = key.split(".", 1)
        assert name in entries(topic), (template, key)


def test_numbers_are_written_as_each_language_writes_them():
    assert (number(-14979.5, ",.1f"), number(0.05, ".0%")) == ("−14,979.5", "5%")
    with speaking("fr"):
        assert (number(14979.5, ",.1f"), number(0.05, ".0%")) == ("14\u202f979,5", "5\u202f%")
        assert fill("{{ x:.1% }}, $R = {{ x:.1% }}$", {"x": 0.125}) == (
            "12,5\u202f%, $R = 12{,}5\\,\\%$"
        )


def test_an_unknown_language_is_quoted():
    with pytest.raises(ValueError, match="'de'"):
        set_language("de")


ENGLISH = '# %% [markdown] lang="en"\n# Why?\n\n'
FRENCH = '# %% [markdown] lang="fr"\n# Pourquoi ? `a ? b`\n\n'
CODE = '# %%\nprint("é", tr("one", "un"), tr(f"{x} €", f"{x} euros"))  # why || pourquoi\n'


def test_a_source_gives_one_language_with_the_same_ids(tmp_path):
    source = tmp_path / "lesson.py"
    source.write_text(ENGLISH + FRENCH + CODE, encoding="utf-8")
    english, french = (read_cells(source, lang) for lang in LANGUAGES)
    assert [cell.source for cell in english] == ["Why?", 'print("é", "one", f"{x} €")  # why']
    assert [cell.source for cell in french] == [
        "Pourquoi\xa0? `a ? b`",
        'print("é", "un", f"{x} euros")  # pourquoi',
    ]
    assert [cell.id for cell in english] == [cell.id for cell in french]


@pytest.mark.parametrize("cells", [FRENCH + ENGLISH, ENGLISH + CODE + FRENCH, 2 * ENGLISH + FRENCH])
def test_a_cell_missing_in_one_language_fails(tmp_path, cells):
    source = tmp_path / "lesson.py"
    source.write_text(cells, encoding="utf-8")
    with pytest.raises(ValueError, match=re.escape("has no twin")):
        read_cells(source, "en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_source_in_a_single_language_serves_both(tmp_path, lang):
    source = tmp_path / "lesson.py"
    source.write_text(2 * ENGLISH, encoding="utf-8")
    assert [cell.source for cell in read_cells(source, lang)] == ["Why?", "Why?"]
