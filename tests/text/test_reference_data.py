import random

import pytest

from corpus.rebuild import build
from kbopt.errors import InputError
from kbopt.text.alphabet import PERSIAN
from kbopt.text.corpus import BUILTIN_CORPORA, load_corpus
from kbopt.text.counting import count_pieces
from kbopt.text.plausibility import fault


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


def test_every_reported_form_gives_the_figures_that_its_readme_states(shared, kbopt):
    for path in sorted((shared / "reported").iterdir()):
        if path.name.startswith("refuse"):
            message = kbopt("corpus", path).error
            assert ("--encoding utf-8" in message, "garbled" in message) == (True, False)
        elif path.name != "README.md":
            fields = kbopt("corpus", path, "--json").json
            stated = [5064, 300, 0] if path.name == "word_frequencies.tsv" else [351, 14, 5]
            assert [fields[name] for name in ("letters", "half_spaces", "full_stops")] == stated, path.name


def test_the_builtins_are_what_the_command_builds(shared):
    rebuilt = build(shared / "corpora")
    for name in BUILTIN_CORPORA:
        builtin = load_corpus(name)
        assert (builtin.counts, builtin.folds) == (rebuilt[name].counts, rebuilt[name].folds), name


@pytest.mark.parametrize("length", [20, 80, 400, 3000])
def test_no_piece_of_real_text_is_refused(shared, length):
    text = "".join(path.read_text("utf-8") for path in sorted((shared / "corpora").glob("*.txt")))
    for start in random.Random(length).sample(range(len(text) - length), 150):
        total = count_pieces([piece := text[start : start + length]], PERSIAN)
        if total.tally.pairs()[PERSIAN.letter_indices].sum() > length / 2:
            assert fault(total.tally.pairs(), total.characters, PERSIAN, is_guessed=True) is None, piece


def test_one_text_saved_in_many_ways(shared):
    folder = shared / "inputs"
    clean = load_corpus(folder / "clean.txt").counts
    assert totals(clean) == {"classic": (351, 253), "full": (376, 292)}
    for path in sorted(set(folder.iterdir()) - {folder / "README.md"}):
        if path.name.startswith("refuse"):
            cause = {"mojibake": "garbled", "byte": "`encoding` utf-8"}.get(path.stem.split("_")[-1], "no Persian text")
            with pytest.raises(InputError, match=f"{path.name}: .*{cause}"):
                load_corpus(path)
        else:
            assert load_corpus(path).counts == clean, path.name
    mended = load_corpus(folder / "refuse_or_read_one_bad_byte.txt", encoding="utf-8")
    assert (mended.counts, mended.undecodable_bytes) == (clean, 1)
