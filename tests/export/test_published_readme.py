import re

import pytest

from kbopt import load_layout
from kbopt.export import export, formats_for
from layouts.publish import LAYOUTS, PAGE, PUBLISHED, SYSTEMS, files_of


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_folder_has_its_own_steps(name):
    folder = LAYOUTS / name
    readme = files_of(load_layout(name))[folder / "README.md"].decode()
    for exported in (export(name, format) for format in formats_for(load_layout(name)) if format in SYSTEMS):
        for step in (*exported.install, *exported.removal):
            assert all(text in readme for text in (step.text, *step.lines))
    targets = re.findall(r"\]\(([^)#]+)", readme)
    assert {"picture.png", PAGE, *(export(name, format).file_name for format in formats_for(load_layout(name)))} <= set(
        targets
    )
    assert all((folder / target).is_file() for target in targets)
