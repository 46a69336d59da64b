"""The fixtures of our own site, built with no address as by default, and served."""

import pytest
from website import served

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
