import random
import tracemalloc

import numpy as np
import pytest

from kbopt.errors import InputError
from kbopt.text.by_sender import load_by_sender
from kbopt.text.corpus import load_corpus
from tests.text.samples import LINES, TEXT, TEXT_FORMATS, zipped

NAMES = ["مینا کیانی", "امید", "Sam"]


def chat(names, messages=200, seed=0):
    generator = random.Random(seed)
    return "".join(f"1/3/24, 21:05 - {generator.choice(names)}: {generator.choice(LINES)}\n" for _ in range(messages))


def test_one_senders_corpus_is_the_same_once_the_file_is_gone(write):
    path = write("chats.zip", zipped({"a.txt": chat(NAMES), "b.txt": chat(NAMES[:2], seed=1)}))
    wanted = {names: load_corpus(path, senders=names) for names in [(), ("مينا كياني",), ("امید",), ("sam",)]}
    by_sender = load_by_sender(path)
    path.unlink()
    for names, corpus in wanted.items():
        assert by_sender.of(names) == corpus
        assert by_sender.of(names).senders.shares() == corpus.senders.shares()
    with pytest.raises(InputError, match="'Reza' typed no message"):
        by_sender.of(["Reza"])


def test_several_senders_and_other_files_add_up(write):
    cut_short = TEXT_FORMATS["telegram.json"].replace("غضنفر", "Sam")[:-9]
    folder = write("texts/a.txt", chat(NAMES)).parent
    write("texts/notes.txt", TEXT)
    write("texts/cut short.json", cut_short)
    write("texts/reversed.txt", chat(NAMES).replace(": ", ": " + TEXT[::-1].replace("\n", " ") * 3))
    found, wanted = load_by_sender(folder).of(NAMES[1:]), load_corpus(folder, senders=NAMES[1:])
    assert np.array_equal(found.counts.pairs[:-1], wanted.counts.pairs[:-1])
    assert len(found.skipped) == 2


def test_a_sender_with_no_persian_is_refused(write):
    with pytest.raises(InputError, match="no Persian text"):
        load_by_sender(write("a.txt", chat(NAMES) + "1/3/24, 21:05 - Ann: hello\n")).of(["Ann"])


def test_a_crowd_takes_little_memory(write):
    path = write("a.txt", chat([f"عضو {number}" for number in range(100)], 400))
    load_by_sender(write("b.txt", chat(NAMES)))
    tracemalloc.start()
    load_by_sender(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # A table for each would be 500 MB.
