import pytest

from kbopt.errors import InputError
from kbopt.reading.decoding import CHUNK_BYTES, Text
from kbopt.reading.refusals import Unreadable
from kbopt.text.corpus import load_corpus
from tests.text.samples import TEXT, WINDOWS_TEXT

ENGLISH = b"plain text\n" * (CHUNK_BYTES // 3)


def decoded(data, encoding=None):
    return "".join(Text((data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES)), encoding))


@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xd8"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", TEXT.encode()),
        (TEXT.encode(), b""),
        ("سل".encode(), "ام".encode()),
        (b"\xef\xbb\xbf", TEXT.encode()),
        (TEXT.encode() * 200, TEXT.encode()),
    ],
    ids=["first", "last", "one word", "after a BOM", "late"],
)
def test_one_stray_byte_gets_its_cause_wherever_it_lies(before, stray, after):
    with pytest.raises(Unreadable, match="looks like utf-8, but some bytes are not; add `encoding` utf-8"):
        decoded(before + stray + after)
    assert decoded(before + stray + after, "utf-8") == (before + after).decode()


def test_a_stray_byte_long_before_the_persian_gets_the_same_remedy(write):
    with pytest.raises(InputError, match="`encoding` utf-8"):
        load_corpus(write("text", b"it\x92s " + ENGLISH + TEXT.encode()))


@pytest.mark.parametrize("declared", ["utf-8", "utf-16", "windows-1252", "windows-1256"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1256"])
def test_the_encoding_that_a_page_declares_is_ignored(declared, encoding):
    page = f'<html><meta charset="{declared}">اگر يک کتاب'
    assert decoded(page.encode(encoding)) == page


def test_a_stray_zero_byte_is_no_sign_of_utf_16():
    assert decoded(f"a\0{TEXT}".encode()) == f"a\0{TEXT}"


def test_windows_1256_is_not_taken_for_damaged_utf_8():
    text = WINDOWS_TEXT.encode("cp1256", "ignore").decode("cp1256")
    for whole in (text, "اگر يک کتاب", f"«{ENGLISH.decode()}{text}"):
        assert decoded(whole.encode("cp1256")) == whole
