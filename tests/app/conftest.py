import pytest

from tests.app.client import running_app
from tests.page.conftest import browser  # noqa: F401


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("app")) as running:
        yield running
