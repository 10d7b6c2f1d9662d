"""What reading gives, before anything is counted."""

from kbopt.reading.formats.recognition import read_typed
from kbopt.reading.typed import Choices


def read(text, suffix="", **choices):
    return read_typed([text], suffix, Choices(**choices))


def words(text, suffix="", **choices):
    return "".join(read(text, suffix, **choices).pieces).split()
