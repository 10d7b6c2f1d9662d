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


def test_the_second_round_of_reported_forms(shared, kbopt):
    stated = {"notebook_tags": [43, 0, 3], "words_table": [2485, 120, 0], "words_object": [2485, 120, 0]}
    stated["persian_names"] = [1620, 0, 0]
    paths = sorted((shared / "reported-2" / "text").iterdir())
    assert paths
    for path in paths:
        fields = kbopt("corpus", path, "--json").json
        found = [fields[name] for name in ("letters", "half_spaces", "full_stops")]
        assert found == stated.get(path.stem, [118, 4, 5]), path.name
