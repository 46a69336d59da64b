import doctest

import pytest

from coursekit import bounds, crossval, losses


@pytest.mark.parametrize("module", [bounds, crossval, losses])
def test_the_examples_of_the_reference(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed
