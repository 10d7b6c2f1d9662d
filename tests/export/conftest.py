from pathlib import Path

import pytest

from tests.export.linux import User
from tests.support import require


@pytest.fixture
def user(tmp_path, monkeypatch):
    require(Path("/usr/share/X11/xkb/rules/evdev").exists(), "the XKB data, from Debian's xkb-data")
    home = tmp_path / "a home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    return User(home)
