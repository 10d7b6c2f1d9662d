from itertools import product

import pytest

from kbopt.export import export
from kbopt.export.names import MAX_IDENTIFIER_LENGTH, former_identifier, identifier, is_identifier
from kbopt.keyboard.layout import Layout
from tests.export.layouts import AWKWARD_NAMES

PUBLISHED = ["kbopt-full", "kbopt-full-8", "kbopt-classic", "kbopt-15", "kbopt-15-legacy", "kbopt-phone-6"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, name) for name in PUBLISHED),
        *((f"{name} stage 10 of 12", f"{name}-stage-10-of-12") for name in PUBLISHED),
        ("standard", "kbopt-standard"),
        ("my-layout", "kbopt-my-layout"),
        ("mine stage 1 of 3", "kbopt-mine-stage-1-of-3"),
        ("چیدمان من", "kbopt-d05c8f"),
    ],
)
def test_usual_names_keep_the_identifiers_that_they_were_installed_under(name, expected):
    assert identifier(Layout(name, {})) == former_identifier(Layout(name, {})) == expected


def test_no_two_names_share_an_identifier():
    words = ["kbopt", "full", "Full", "mine", "15", "stage 1 of 2", "stage-1-of-2", "من", ""]
    names = {joint.join(each) for size in (1, 2, 3) for each in product(words, repeat=size) for joint in "-_ ."}
    found = {identifier(Layout(name, {})) for name in {*names, *AWKWARD_NAMES}}
    assert len(found) == len({*names, *AWKWARD_NAMES})
    assert all(is_identifier(each) and len(each) <= MAX_IDENTIFIER_LENGTH for each in found)


@pytest.mark.parametrize("format", ["windows", "macos", "xkb", "kmp", "keylayout"])
def test_names_that_are_spelled_alike_get_files_of_their_own(format):
    names = ["My Layout", "my_layout", "my-layout", "kbopt-my-layout", "full", "kbopt-full"]
    assert len({export(Layout(name, {}), format).file_name.lower() for name in names}) == len(names)
