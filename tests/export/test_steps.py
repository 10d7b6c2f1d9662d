import re

import pytest

from kbopt.export import export, formats_for
from tests.export.layouts import layout_for


@pytest.mark.parametrize(
    ("case", "format"),
    [
        (case, f)
        for case in ("kbopt-full", "thumbs", "phone-stock")
        for f in formats_for(layout_for(case))
        if f != "rows"
    ],
)
def test_each_step_names_the_same_files_in_persian(format, case):
    exported = export(layout_for(case), format, saved_as="saved.file")
    for step in (*exported.install, *exported.removal):
        assert re.search("[آ-ی]{3}", step.persian)
        assert not re.search("[يك]", step.persian)
        assert all(file in step.persian for file in re.findall(r"[\w-]+\.[a-z]{3,}\b", step.text))
