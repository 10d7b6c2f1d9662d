import io
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from kbopt.errors import InputError
from kbopt.reading.decoding import CHUNK_BYTES
from kbopt.text.alphabet import PERSIAN
from kbopt.text.corpus import BUILTIN_CORPORA, load_corpus, save_corpus, warm_up
from kbopt.text.saved import builtin_counts, builtin_path
from tests.text import oracle
from tests.text.samples import SAMPLE, TEXT, WINDOWS_TEXT, zipped


def test_sample(sample):
    assert (sample.counts, sample.folds) == oracle.count(TEXT)
    assert sample.name == "sample.txt"
    assert sample.counts.singles[:38].all()


@pytest.mark.parametrize("name", BUILTIN_CORPORA)
def test_builtins_hold_out_a_fifth_in_whole_words(name):
    corpus = load_corpus(name)
    held = corpus.held_out
    assert held.letter_total / corpus.counts.letter_total == pytest.approx(0.2, abs=0.015)
    assert len(corpus.folds) == 5
    assert (corpus.counts - held).letter_total > 0
    if name != "general":  # Scaling rounds it.
        symbols = np.s_[: PERSIAN.gap, : PERSIAN.gap]
        assert np.array_equal(held.trigrams.sum(axis=2)[symbols], held.pairs[symbols])


def test_general_is_the_default_and_mixes_four_genres_equally():
    genres = [load_corpus(name).counts for name in ("news", "wiki", "talk", "tech")]
    general = load_corpus()
    mean = np.mean([counts.pairs / counts.letter_total for counts in genres], axis=0)
    assert general.name == "general"
    assert general.counts.pairs / general.counts.letter_total == pytest.approx(mean, abs=1e-5)


def test_ready_counts_import_neither_hazm_nor_numba(sample, tmp_path):
    save_corpus(sample, tmp_path / "saved")
    script = (
        "import sys; from kbopt.text.corpus import *; sources = sys.argv[1:]; warm_up(sources); load_corpus(*sources);"
        "assert not {'hazm', 'numba', 'chardet'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, "general", tmp_path / "saved"], check=True, cwd=SAMPLE.parents[1])


def test_raw_text_needs_hazm_in_a_first_run_only(sample):
    script = "import sys, kbopt; print(kbopt.load_corpus(sys.argv[1]).counts.digest, 'hazm' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, SAMPLE], text=True)
    assert printed.split() == [sample.counts.digest, "False"]


@pytest.mark.parametrize("name", BUILTIN_CORPORA)
def test_built_in_counts_pass_the_checks_that_they_are_spared(name):
    checked, builtin = load_corpus(builtin_path(name)), load_corpus(name)
    assert (checked.counts, checked.folds) == (builtin.counts, builtin.folds)
    assert checked.counts == builtin_counts(name)


@pytest.mark.parametrize("english", [0, CHUNK_BYTES - 1, 3 * CHUNK_BYTES + 5])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1256"]
)
def test_encodings_are_detected_even_after_long_english(sample, write, encoding, english):
    text = ("some words " * english)[:english] + WINDOWS_TEXT.replace("\n", "\r\n")
    corpus = load_corpus(write("text", text.encode(encoding)))
    assert (corpus.counts, corpus.held_out) == (sample.counts, sample.held_out)


@pytest.mark.parametrize("copies", [1, 120])
def test_a_stray_byte_is_refused_until_the_encoding_is_named(sample, write, copies):
    path = write("text", (TEXT * copies).encode() + "سلا".encode() + b"\xff" + "م".encode())
    with pytest.raises(InputError, match="`encoding` utf-8"):
        load_corpus(path)
    corpus = load_corpus(path, encoding="utf-8")
    assert corpus.undecodable_bytes == 1
    assert corpus.counts.pair_total == sample.counts.pair_total * copies + 3


def test_standard_input_is_untouched_by_warming_up(sample, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    warm_up(["-"])
    said = []
    corpus = load_corpus("-", progress=said.append)
    assert (corpus.name, corpus.counts) == ("standard input", sample.counts)
    assert said[0].startswith("Reading standard input")


def test_the_end_of_a_file_ends_a_word(write):
    corpus = load_corpus(write("a", "سلام"), write("b", "دنیا"))
    assert (corpus.name, corpus.counts.pair_total, corpus.held_out) == ("a + b", 6, None)


def test_a_short_text_holds_something_out_and_a_long_one_long_runs(write):
    assert 200 < load_corpus(write("short", "سلام " * 750)).held_out.letter_total < 600
    # Each part has a letter of its own, so a run's length shows in how few parts a fold draws on.
    parts = [f"س{letter}{letter} " * 1000 for letter in PERSIAN.letters]
    corpus = load_corpus(write("long", "".join(parts)))
    assert (corpus.counts, corpus.folds) == oracle.count("".join(parts))
    assert corpus.held_out.letter_total / corpus.counts.letter_total == pytest.approx(0.2, abs=0.02)
    assert [np.count_nonzero(fold.singles[:35]) <= 7 for fold in corpus.folds] == [True] * 5


def test_tiny_files_are_held_out_whole(write):
    texts = [f"سلام به همه، {'خوب ' * (number % 7)}بدرود" for number in range(400)]
    paths = [write(f"texts/{number:03}", text) for number, text in enumerate(texts)]
    write("texts/100 refused", "Only English. " * 100)
    archive = write("texts.zip", zipped({path.name: text for path, text in zip(paths, texts, strict=True)}))
    for corpus in load_corpus(paths[0].parent), load_corpus(*paths), load_corpus(archive):
        assert (corpus.counts, corpus.folds) == oracle.count(*texts)
    for fold in corpus.folds:
        first, last = (fold.singles[PERSIAN.chars.index(letter)] for letter in "سر")
        assert first == last > 0


def test_a_folder_names_all_that_it_skips(sample, write, tmp_path):
    for name in ("a.txt", "deep/b", ".git/message"):
        write(f"texts/{name}", TEXT)
    write("texts/english.txt", "hello")
    folder = tmp_path / "texts"
    save_corpus(sample, folder / "counts.json")
    (folder / "loop").symlink_to(folder)
    (folder / "broken").symlink_to("nowhere")
    os.mkfifo(folder / "pipe")

    corpus = load_corpus(folder)
    assert (corpus.counts, corpus.folds) == oracle.count(TEXT, TEXT)
    assert [(file, reason.split()[0]) for file, reason in corpus.skipped] == [
        ("texts/.git", "hidden;"),
        ("texts/broken", "cannot"),
        ("texts/counts.json", "holds"),
        ("texts/english.txt", "holds"),
        ("texts/loop", "already"),
        ("texts/pipe", "a"),
    ]


def test_a_file_that_is_reached_twice_is_counted_once(sample, write):
    path = write("texts/a.txt", TEXT)
    os.link(path, path.parent.with_name("link"))
    for sources in [(path, path), (path.parent, path), (path, path.parent), (path, path.parent.with_name("link"))]:
        corpus = load_corpus(*sources)
        assert corpus.counts == sample.counts
        assert [reason.split()[0] for _, reason in corpus.skipped] == ["already"]
    assert load_corpus("news", "news").counts.letter_total == 2 * load_corpus("news").counts.letter_total


def test_a_name_that_is_no_text(write):
    assert load_corpus(write(os.fsdecode(b"a\xff\nb.txt"), TEXT)).name == "a\ufffd\ufffdb.txt"


def test_a_builtin_name_wins_over_a_file(sample, write, monkeypatch):
    monkeypatch.chdir(write("news", TEXT).parent)
    assert load_corpus("./news").counts == load_corpus(Path("news")).counts == sample.counts
    assert load_corpus("news").counts != sample.counts


def test_saved_counts_load_and_merge_exactly(sample, write, tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second"
    save_corpus(sample, first)
    save_corpus(load_corpus(first), second)
    assert first.read_bytes() == second.read_bytes()
    edited = write("edited", json.dumps(json.loads(first.read_bytes()), indent=2, sort_keys=True).encode("utf-16"))
    merged, direct = load_corpus(first, edited, "poetry"), load_corpus(SAMPLE, "poetry", write("copy", TEXT))
    assert merged.counts == direct.counts
    assert merged.held_out == sample.held_out + sample.held_out + load_corpus("poetry").held_out


def test_saved_counts_with_their_stamp_last(write):
    fields = json.loads(builtin_path("talk").read_bytes())
    assert load_corpus(write("last", json.dumps(dict(reversed(fields.items()))))).counts == load_corpus("talk").counts


def saved(trigrams, version=1):
    return json.dumps({"format": "kbopt-counts", "version": version, "trigrams": trigrams})


BAD_FILES = {
    "empty": ("", "no Persian text"),
    "english": ("Only English (and marks), café!", "no Persian text"),
    "garbled": (TEXT.encode().decode("cp1256"), "garbled"),
    "pdf": (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n" + random.Random(0).randbytes(5000), "a PDF"),
    "newer": (saved({}, version=99), "upgrade"),
    "cut short": (saved({"ابر": [1, 0]})[:-4], "not valid JSON"),
    "no counts": (saved({}), "no Persian text"),
    "latin": (saved({"abc": [1, 0]}), "three counted characters"),
    "negative": (saved({"ابر": [-1, 0]}), "greater than"),
    "held out": (saved({"ابر": [1, 2]}), "held out"),
    "huge": (saved({"ابر": [2**70, 0]}), "larger"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name(write, name):
    content, cause = BAD_FILES[name]
    path = write("bad", content)
    with pytest.raises(InputError, match=cause) as refusal:
        load_corpus(SAMPLE, path)
    assert str(refusal.value).startswith(f"{path}: ")


@pytest.mark.parametrize("encoding", ["klingon", "base64", "rot13", "idna", ""])
def test_a_bad_encoding(encoding):
    with pytest.raises(InputError, match="`encoding`"):
        load_corpus(SAMPLE, encoding=encoding)
