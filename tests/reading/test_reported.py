import pytest

from kbopt.errors import InputError
from kbopt.text.corpus import load_corpus


def test_every_reported_form_gives_the_clean_counts(shared):
    others = {"README.md", "refuse_one_bad_byte.txt", "word_frequencies.tsv"}
    paths = [path for path in (shared / "reported").iterdir() if path.name not in others]
    clean = load_corpus(shared / "inputs" / "clean.txt").counts
    assert paths
    assert [path.name for path in paths if load_corpus(path).counts != clean] == []


def test_the_reported_stray_byte_and_word_list(shared):
    with pytest.raises(InputError, match="some bytes are not; add `encoding` utf-8"):
        load_corpus(shared / "reported" / "refuse_one_bad_byte.txt")
    assert load_corpus(shared / "reported" / "word_frequencies.tsv").counts.letter_total == 5064
