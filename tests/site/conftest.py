import os

import pytest
from browser import chromium_page
from built_site import address, site  # noqa: F401
from website import PHONE, visitor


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
def needs_packages(site):  # noqa: F811
    if not (site / "assets/python/course.zip").exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the site was built without its packages: they need npm and a network")
