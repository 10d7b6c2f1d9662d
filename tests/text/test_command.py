import json
import re
from pathlib import Path

import pytest

from kbopt.text.corpus import load_corpus
from tests.text.samples import docx


@pytest.fixture
def text(kbopt):
    Path("text.txt").write_text("سلام، دنیا", "utf-8")
    return "text.txt"


def test_prints_and_saves_counts(kbopt, text):
    assert re.search(r"Letters +8\nPairs +6\n", kbopt("corpus", text, "--out", "counts.json").out)
    fields = kbopt("corpus", "counts.json", text, "--json").json
    assert (fields["letters"], fields["pairs"], fields["skipped"]) == (16, 12, [])


def test_says_what_was_folded_and_left_uncounted(kbopt):
    Path("text.txt").write_text("كِتاب كـم ﻻ آب أ 12 abc 😀", "utf-8")
    fields = kbopt("corpus", "text.txt", "--json").json
    assert [tuple(fold.values()) for fold in fields["folded"]] == [("ك", "ک", 2), ("أ", "ا", 1), ("ﻻ", "لا", 1)]
    assert fields["ignored"] == {"\u0640": 1, "\u0650": 1}
    assert fields["uncounted"] == {"other letters": 3, "digits": 2, "signs": 1}
    assert next(iter(fields["commonest_letters"].items())) == ("ا", 4)
    assert next(iter(fields["commonest_pairs"].items())) == ("اب", 2)
    assert "\u200eك\u200e → \u200eک\u200e 2" in kbopt("corpus", "text.txt").out


def test_says_when_a_text_is_too_small_or_mostly_foreign(kbopt, text):
    assert "too small to trust" in kbopt("corpus", text).out
    assert "too small" not in kbopt("corpus", "poetry").out
    Path("mixed.txt").write_text("Hello to all the world. سلام دنیا", "utf-8")
    assert "Most of the text is in another script" in kbopt("corpus", "mixed.txt").out


def test_stand_ins_are_half_spaces_and_listed_as_folded(kbopt):
    Path("a.docx").write_bytes(docx("<w:p><w:r><w:t>می</w:t><w:softHyphen/><w:t>روم.\u00ad</w:t></w:r></w:p>" * 3))
    fields = kbopt("corpus", "a.docx", "--json").json
    assert [fields[name] for name in ("letters", "pairs", "half_spaces", "full_stops")] == [15, 9, 3, 3]
    assert (fields["folded"], fields["ignored"]) == ([{"from": "\u00ad", "to": "\u200c", "count": 3}], {"\u00ad": 3})
    assert re.search(r"Half-spaces +3\nFull stops +3\n", kbopt("corpus", "a.docx").out)


def chat(*messages):
    return "".join(f"1/2/24, 10:0{minute} - {sender}: {text}\n" for minute, (sender, text) in enumerate(messages))


def test_senders_are_listed_and_chosen_and_never_saved(kbopt):
    Path("chats").mkdir()
    Path("chats/a.txt").write_text(chat(("Mina", "سلام"), ("Omid", "درود بر"), ("Mina", "بدرود تو")), "utf-8")
    Path("chats/b.txt").write_text(chat(("Omid", "آب"), ("Sam B", "Hi"), ("Omid", "آب")), "utf-8")
    everyone = kbopt("corpus", "chats").out.replace("\u200e", "")
    assert "Mina 48.0%,  Omid 44.0%,  Sam B 8.0%" in everyone
    assert "3 senders" in everyone
    fields = kbopt("corpus", "chats", "--sender", "mina", "--out", "mine.json", "--json").json
    assert (fields["letters"], fields["skipped"]) == (11, [])
    assert fields["senders"][:2] == [
        {"name": "Mina", "share": 0.48, "counted": True},
        {"name": "Omid", "share": 0.44, "counted": False},
    ]
    assert "Mina" not in Path("mine.json").read_text("utf-8")
    assert kbopt("corpus", "chats", "--sender", "Mina", "--sender", "Omid", "--json").json["letters"] == 21
    assert "the senders are 'Mina', 'Omid', 'Sam B'" in kbopt("corpus", "chats", "--sender", "Nobody").error
    assert "no Persian text" in kbopt("corpus", "chats", "--sender", "Sam B").error


def test_a_word_list_is_multiplied_whatever_the_order_of_its_rows(kbopt):
    rows = ["که,9000000000000", "می\u200fشود,300", "آب,7"]
    Path("a.csv").write_text("\n".join(rows), "utf-8")
    Path("b.csv").write_text("\n".join(reversed(rows)), "utf-8")
    fields = kbopt("corpus", "a.csv", "--json").json
    assert (fields["letters"], fields["half_spaces"]) == (18_000_000_001_514, 300)
    assert (load_corpus("a.csv").counts, load_corpus("a.csv").folds) == (load_corpus("b.csv").counts, ())
    assert "as a word list" in kbopt("corpus", "a.csv").out
    assert kbopt("corpus", "a.csv", "--no-word-lists", "--json").json["letters"] == 9


def test_counts_too_large_to_add_exactly_are_refused(kbopt):
    Path("a.json").write_text(json.dumps({"format": "kbopt-counts", "version": 1, "trigrams": {" ب ": [2**53, 0]}}))
    assert "more than any text's" in kbopt("corpus", "a.json", "a.json").error


def test_lists_skipped_files(kbopt, text):
    Path("empty.txt").touch()
    assert "empty.txt: holds no Persian text" in kbopt("corpus", ".").out
    [skipped] = kbopt("corpus", ".", "--json").json["skipped"]
    assert skipped["file"] == f"{Path.cwd().name}/empty.txt"


def test_replaces_a_file_only_by_force(kbopt, text):
    Path("counts.json").write_text("precious")
    assert "--force" in kbopt("corpus", text, "--out", "counts.json").error
    assert Path("counts.json").read_text() == "precious"
    assert kbopt("corpus", text, "--out", "counts.json", "--force").status == 0
    assert load_corpus("counts.json").counts.letter_total == 8


def test_refusals(kbopt, text):
    Path("folder").mkdir()
    assert "missing.txt: no such file" in kbopt("corpus", text, "missing.txt", "--out", "counts.json").error
    assert "folder: this folder holds no Persian text" in kbopt("corpus", "folder").error
    assert "--encoding" in kbopt("corpus", text, "--encoding", "klingon").error
    assert not Path("counts.json").exists()
