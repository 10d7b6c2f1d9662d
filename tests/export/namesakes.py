"""Layouts whose names are spelled alike."""

from unittest.mock import patch

from kbopt.keyboard.layout import Layout


def named(name, typed="a"):
    return Layout.from_keys(name, {"AC01": [typed]})


def as_in_0_2():
    """kbopt 0.2.0 gave "My Layout" no digest."""
    return patch("kbopt.export.names._owner", return_value="My Layout")
