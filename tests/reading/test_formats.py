import bz2
import gzip
import io
import lzma
import random
import sys
import unicodedata

import pytest

from kbopt.errors import InputError
from kbopt.files import DATA
from kbopt.reading.formats import recognition
from kbopt.reading.typed import Choices
from kbopt.text.corpus import load_corpus
from tests.text import oracle
from tests.text.counted import count_text
from tests.text.samples import DOCUMENTS, HTML, NOISE, SRT, TEXT, TEXT_FORMATS, docx, epub, odt, tarred, zipped

DATA_BYTES = TEXT.encode()
PACKED = {
    "text.gz": gzip.compress(DATA_BYTES),
    "streams.bz2": bz2.compress(DATA_BYTES[:1001]) + bz2.compress(DATA_BYTES[1001:]),
    "text.xz": lzma.compress(DATA_BYTES),
    "wiki.xml.bz2": bz2.compress(TEXT_FORMATS["wiki.xml"].encode()),
    "table.csv.gz.xz": lzma.compress(gzip.compress(TEXT_FORMATS["comma.csv"].encode())),
    "text.tar.gz": gzip.compress(tarred({"./a/text": DATA_BYTES})),
    "nested.zip": zipped({"a/": "", "a/inner.zip": zipped({"b.docx": DOCUMENTS["tracked.docx"]})}),
}
FILES = TEXT_FORMATS | DOCUMENTS | PACKED
NEED_THEIR_NAME = {"fragment.htm", "records.xml", "entities.xml", "notes.md", "bare.jsonl", "table.csv.gz.xz"}
NEED_THEIR_NAME |= {"comma.csv", "semicolon.csv", "tab.tsv"}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_clean_counts(sample, write, name):
    corpus = load_corpus(write(name.upper(), FILES[name]))
    assert (corpus.counts, corpus.held_out, corpus.skipped) == (sample.counts, sample.held_out, ())


@pytest.mark.parametrize("name", sorted(FILES.keys() - NEED_THEIR_NAME))
def test_formats_are_recognised_in_a_pipe(sample, monkeypatch, name):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    content = FILES[name]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(content.encode() if name in TEXT_FORMATS else content)))
    assert load_corpus("-").counts == sample.counts


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_formats_as_windows_saves_them(sample, write, name):
    text = "\n" + TEXT_FORMATS[name].replace("\r\n", "\n")
    saves = [text.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
    saves.append(text.replace("\n", "\r").encode())
    if name != "android_persian.txt":
        saves.append(text.replace("ی", "ي").replace("\u202f", " ").encode("cp1256", "ignore"))
    for content in saves:
        assert load_corpus(write("a.zip", zipped({name: content}))).counts == sample.counts


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_formats_do_not_depend_on_where_the_text_is_cut(sample, monkeypatch, name):
    text, suffix = TEXT_FORMATS[name], "." + name.split(".")[1]
    monkeypatch.setattr("kbopt.reading.formats.pieces.SHORTEST_BATCH", 1)
    for step in (1, 7):
        pieces = [text[start : start + step] for start in range(0, len(text), step)]
        monkeypatch.setattr(recognition, "_look_ahead", lambda pieces: (text, True, pieces))
        assert count_text(recognition.read_typed(pieces, suffix, Choices()).pieces)[0] == sample.counts


@pytest.mark.parametrize("suffix", ["json", "html", "xml", "docx", "pdf", "gz", "zip", "srt", "csv", "md"])
def test_plain_text_under_any_name(sample, write, suffix):
    assert load_corpus(write(f"text.{suffix}", TEXT)).counts == sample.counts


@pytest.mark.parametrize(
    "opening",
    ["[1] ", "{", "[", "<", "<Ali> ", "BM ", "MZ ", "BZh9 ", "1402/01/05 10:30 - او گفت: ", "1\n", "a < b <i> "],
)
def test_plain_text_that_begins_like_another_format(write, opening):
    assert load_corpus(write("text", opening + TEXT)).counts == oracle.count(opening + TEXT)[0]


def test_subtitle_text_outside_a_cue_is_kept(sample, write):
    for name, content in {"a.srt": f"{TEXT}\n{SRT}", "a.sub": TEXT_FORMATS["film.sub"] + TEXT}.items():
        assert load_corpus(write(name, content)).counts.pair_total == 2 * sample.counts.pair_total


def test_a_chat_under_a_title_is_still_a_chat(sample, write):
    assert load_corpus(write("chat", "Our chat\n\n" + TEXT_FORMATS["android.txt"])).counts == sample.counts


@pytest.mark.parametrize(
    "heading",
    [
        "[1403/09/13 AP, 10:11:00] مریم احمدی: ",
        "\u200e[9/13/1403 AP, 10:11:00\u202fPM] مریم: ",
        "[AP 1403/09/13 10:11:00] مریم: ",
        "[۱۴۰۳/۹/۱۳ ه\u200d.ش.، ۱۰:۱۱:۰۰] مریم: ",
        "مریم احمدی, [12/3/2024 10:10 PM]\n",
        "\r\nمریم, [03.12.24 22:10]\r\n[In reply to علی]\r\n[ Photo ]\r\n",
        "مریم, [۱۴۰۳/۰۹/۱۳ ۱۰:۱۰ ب.ظ]\n",
    ],
)
def test_a_chats_senders_are_not_counted(sample, write, heading):
    chat = "".join(f"{heading}{line}\n" for line in TEXT.splitlines() if line.strip())
    assert load_corpus(write("chat.txt", chat)).counts == sample.counts


def test_prose_that_quotes_a_senders_line_is_plain_text(write):
    text = f"{TEXT}\nمریم, [12/3/2024 10:10 PM]\n{TEXT}"
    assert load_corpus(write("text", text)).counts == oracle.count(text)[0]


def test_xml_elements_side_by_side_are_separate_words(write):
    assert load_corpus(write("a.xml", "<r><a>سلام</a><b>دنیا</b><c>من<br/>تو</c></r>")).counts.pair_total == 8


def test_an_archive_names_all_that_it_skips(sample, write):
    members = {"a.txt": TEXT, "__MACOSX/._a.txt": "x", "b.pdf": "%PDF-1.4", "c.gz": PACKED["text.gz"][:-20]}
    corpus = load_corpus(write("texts.zip", zipped(members | {"d.zip": zipped({"e\n": "hello", "f": TEXT})})))
    assert corpus.counts == sample.counts + sample.counts
    assert [(file, reason[:6]) for file, reason in corpus.skipped] == [
        ("texts.zip/__MACOSX/._a.txt", "hidden"),
        ("texts.zip/b.pdf", "a PDF,"),
        ("texts.zip/c.gz", "damage"),
        ("texts.zip/d.zip/e\ufffd", "holds "),
    ]


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


STREAM, TAR, ZIP = bz2.compress(DATA_BYTES), tarred({"a": DATA_BYTES, "b": DATA_BYTES}), zipped({"a": TEXT})
LOCK = '<encryption><CipherReference URI="book/a%20b.xhtml"/></encryption>'
REFUSED = {
    "rtf": ("{\\rtf1 " + TEXT, "RTF"),
    "doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + TEXT.encode("utf-16"), r"\.doc"),
    "xlsx": (zipped({"xl/workbook.xml": "", "xl/sharedStrings.xml": TEXT}), "spreadsheet"),
    "pptx": (zipped({"ppt/presentation.xml": TEXT}), "presentation"),
    "ods": (odt(TEXT, "spreadsheet"), "spreadsheet"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + DATA_BYTES, "image/png"),
    "7z": (b"7z\xbc\xaf\x27\x1c\0\4" + DATA_BYTES, "7z archive"),
    "noise": (random.Random(0).randbytes(50_000), "binary"),
    "mail": ("From: a@example.org\nMIME-Version: 1.0\n\n" + TEXT, "mail"),
    "layout": ((DATA / "layouts" / "standard.toml").read_bytes(), "kbopt layout"),
    "result": ('{\n "format": "kbopt-result", "name": "سلام"}', "kbopt result"),
    "short gz": (PACKED["text.gz"][:-9], "cut short"),
    "short zip": (ZIP[:-30], "cut short"),
    "short tar": (TAR[:3000], "cut short"),
    "tar header": (flipped(TAR, TAR.index(b"b\0\0\0\0", 512)), "damaged"),
    "second stream": (STREAM + flipped(STREAM, 1) + STREAM * 20, "damaged"),
    "last stream": (STREAM + flipped(STREAM, 1), "damaged"),
    "zip checksum": (flipped(ZIP, 200), "damaged"),
    "password": (flipped(ZIP, ZIP.index(b"PK\1\2") + 8), "password"),
    "empty zip": (zipped({}), "no Persian text"),
    "drm": (epub(**{"META-INF/encryption.xml": LOCK}), "DRM"),
    "import": (docx(f"<w:t>{NOISE}</w:t><w:altChunk/>"), "open it in Word"),
    "json": (TEXT_FORMATS["strings.json"][:-9], "not valid JSON"),
    "xml": (TEXT_FORMATS["wiki.xml"][:-9], "not valid XML"),
    "comment": (HTML + "<!-- " + TEXT, "never closed"),
    "script": (HTML + "<script>" + TEXT, "never closed"),
    "stray line": (TEXT_FORMATS["film.ass"] + TEXT, "outside a Dialogue line"),
    "joined": (DATA_BYTES * 150 + "سلام ".encode("utf-16-le") * 500, "partly in UTF-16"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_cause(write, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"bad: .*{cause}"):
        load_corpus(write("bad", content))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_book_whose_names_are_in_utf_8_without_the_flag(sample, write, form):
    name = unicodedata.normalize(form, "آغاز").encode()
    index = '<package><item id="c" href="آغاز"/><itemref idref="c"/></package>'
    book = epub(**{"book/index.opf": index, "book/" + "x" * len(name): HTML}).replace(b"x" * len(name), name)
    assert load_corpus(write("a.epub", book)).counts == sample.counts


def test_a_zip_whose_names_are_not_in_utf_8(sample, write):
    archive = zipped({"xxx": TEXT}).replace(b"xxx", "متن".encode("cp720"))
    assert load_corpus(write("a.zip", archive)).counts == sample.counts
