from functools import partial

import pytest


@pytest.fixture
def example(kbopt):
    """Run `kbopt example NAME ...`."""
    return partial(kbopt, "example", "--")
