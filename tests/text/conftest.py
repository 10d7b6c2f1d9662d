import pytest

from kbopt.text.corpus import load_corpus
from tests.text.samples import SAMPLE


@pytest.fixture(scope="session")
def sample():
    return load_corpus(SAMPLE)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
