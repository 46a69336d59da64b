import os

import pytest
from browser import chromium_page
from website import PHONE, served, visitor

from coursetools.cli import main


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built with the user's cache, so only what changed is computed again."""
    folder = tmp_path_factory.mktemp("site") / "le site d’été"
    assert main(["site", str(folder), "--without-python"]) == 0
    return folder


@pytest.fixture(scope="module")
def address(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def chromium():
    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def page(chromium):
    with visitor(chromium) as page:
        yield page


@pytest.fixture
def phone(chromium):
    with visitor(chromium, PHONE) as page:
        yield page


@pytest.fixture(scope="session")
def needs_packages(site):
    if not (site / "assets/python/course.zip").exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the site was built without its packages: they need npm and a network")
