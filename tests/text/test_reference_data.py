import pytest

from corpus.rebuild import build
from kbopt.errors import InputError
from kbopt.text.corpus import BUILTIN_CORPORA, load_corpus


def totals(counts):
    return {
        "classic": (counts.letter_total, counts.pair_total),
        "full": (counts.singles[:38].sum(), counts.pairs[:38, :38].sum()),
    }


def test_all_eight_corpora(shared, expected):
    paths = sorted((shared / "corpora").glob("*.txt"))
    assert len(paths) == 8
    for path in paths:
        for model, found in totals(load_corpus(path).counts).items():
            assert found == (expected[path.stem][model]["symbols"], expected[path.stem][model]["pairs"]), path.name


def test_the_builtins_are_what_the_command_builds(shared):
    rebuilt = build(shared / "corpora")
    for name in BUILTIN_CORPORA:
        builtin = load_corpus(name)
        assert (builtin.counts, builtin.held_out) == (rebuilt[name].counts, rebuilt[name].held_out), name


def test_one_text_saved_in_many_ways(shared):
    folder = shared / "inputs"
    clean = load_corpus(folder / "clean.txt").counts
    assert totals(clean) == {"classic": (351, 253), "full": (376, 292)}
    for path in sorted(folder.glob("*.txt")):
        if path.name.startswith("refuse"):
            with pytest.raises(InputError, match=path.name):
                load_corpus(path)
        else:
            assert load_corpus(path).counts == clean, path.name
    mended = load_corpus(folder / "refuse_or_read_one_bad_byte.txt", encoding="utf-8")
    assert (mended.counts, mended.undecodable_bytes) == (clean, 1)
