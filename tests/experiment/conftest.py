import pytest

from kbopt.experiment import folder
from kbopt.experiment.plot import PICTURE_KINDS


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing takes longer than a small experiment."""
    monkeypatch.setattr(folder, "pictures", lambda *_: dict.fromkeys(PICTURE_KINDS, b"a picture"))
