import pytest
from hypothesis import settings

from coursekit.common.language import speaking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield
