import random
from collections import Counter
from itertools import islice, repeat

import pytest

from kbopt.cli.omissions import omissions
from kbopt.reading.formats.recognition import read_typed
from kbopt.reading.refusals import Unreadable
from kbopt.reading.typed import WORD_LIST, Choices
from kbopt.text.corpus import load_corpus
from tests.reading.typing_of import read, words

COUNTS = {"که": 1900, "می\u200cشود": 300, "ژاله": 1, "هیچ": 0}
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def rows(template, counts=COUNTS):
    return "".join(template.format(word=word, number=number) for word, number in counts.items())


def tally(typed):
    assert typed.format == WORD_LIST
    found = Counter()
    for text, times in typed.words:
        for word in text.split():
            found[word] += times
    return found


LISTS = {
    "tabs": rows("{word}\t{number}\n"),
    "spaces, no last line end": rows("{word} {number}\n").strip(),
    "uniq -c": rows("{number:7} {word}\n"),
    "header": "word,count\r\n" + rows("{word},{number}\r\n"),
    "Persian header and digits": "\ufeffواژه؛تعداد تکرار\n" + rows("{word}؛{number}\n").translate(PERSIAN_DIGITS),
    "quoted and grouped": rows('"{word}","{number:,}"\n'),
    "spare cells and rows": ";;\n" + rows("{word}; {number};\n;;\n\n"),
    "through pandas, for Excel": "sep=;\nword;n\n" + rows("{word};{number}.0\n"),
    "escapes": rows("{word}\t{number}\r").replace("\u200c", r"\u200c"),
    "a title": "بسامد واژه ها,\n,\nword,count\n" + rows("{word},{number}\n"),
    "a comment": "# Made from all the posts of my own blog, with a small script\n" + rows("{word} {number}\n"),
    "points group the digits": rows("{word};{number:,}\n").replace(",", "."),
    "spaces group the digits": rows("{word};{number:,}\n").replace(",", " "),
    "two decimals": rows('{word},"{number:,.2f}"\n'),
    "direction marks": rows("\u200f{word}\t\u200e{number}\n"),
    "ranks": "".join(f"{rank}\t{word}\t{number}\n" for rank, (word, number) in enumerate(COUNTS.items(), 1)),
    "shares": rows("{word},{number},0.5%\n"),
    "named columns": "tag,word,pages,frequency\n" + rows("N,{word},7,{number}\n"),
    "double spaced": rows("{word}\t{number}\n\n"),
    "a total": rows("{word},{number}\n") + "جمع,2201\n",
    "joined files": "word,n\n" + rows("{word},{number}\nword,n\n"),
    "an empty word and a bare comma": rows("{word},{number}\n") + ",55\n,,55\n",
}


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize("name", LISTS)
def test_each_word_counts_as_often_as_its_row_says(name, suffix):
    assert tally(read(LISTS[name], suffix)) == Counter(COUNTS)


def test_word_lists_can_be_read_as_text():
    assert words(LISTS["tabs"], word_lists=False) == LISTS["tabs"].split()


@pytest.mark.parametrize(
    "text",
    [
        "فصل 12\n",
        "1 سیب\n2 انار\n3 به\n",
        "مینا,09120000000\nامید,09350000000\n",
        "سیب,12,345\nانار,13,456\n",
        "1,مینا,30\n2,امید,41\n",
        "سیب\t1.5\nانار\t2.5\n",
        "سیب سرخ\t5\nانار ترش\t7\n",
        "12 34\n56 78\n",
        "این جمله بلندتر از آن است که سرستون باشد\nسیب 5\nانار 7\n",
        LISTS["tabs"] + "و یک جمله\n",
    ],
)
def test_other_rows_with_numbers_are_text(text):
    assert words(text) == text.split()


def test_a_few_entries_may_be_phrases():
    assert tally(read(LISTS["tabs"] + "به نام\t2\n")) == Counter(COUNTS, به=2, نام=2)


@pytest.mark.parametrize(
    "text",
    [
        2 * rows("{word}\tN\t{number}\n"),
        2 * LISTS["tabs"] + "واژه\t\n",
        "واژه\t1.25E+04\n" + 2 * LISTS["tabs"],
        "word\tcount\nواژه\t#N/A\n" + 2 * LISTS["tabs"],
        "واژه,12,500\n" + 2 * rows("{word},{number}\n"),
    ],
)
def test_what_only_resembles_a_list_is_text_and_the_user_is_told(write, text):
    corpus = load_corpus(path := write("list.txt", text))
    assert corpus.counts == load_corpus(path, word_lists=False).counts
    assert "each row counts once" in next(omissions(corpus))


def test_a_long_list_comes_in_few_pieces_and_adds_up():
    generator = random.Random(0)
    counts = {f"{'واژه' * 15}{place}": generator.randrange(10**9) for place in range(9000)}
    text = rows("{word}\t{number}\n", counts)
    assert tally(read(text)) == Counter(counts)
    assert len(list(read(text).words)) == 2 * 30  # Two batches, and the bits of 10**9.


def test_a_list_is_streamed():
    endless = read_typed(repeat("واژه\t3\n" * 1000), "", Choices())
    assert [times for _, times in islice(endless.words, 2)] == [1, 2]


@pytest.mark.parametrize(
    ("row", "cause"), [("دو واژه", "line 20,001 is not one word"), ("واژه\t" + "9" * 5000, "by line 20,001; scale")]
)
def test_a_late_row_that_does_not_fit_is_refused(row, cause):
    with pytest.raises(Unreadable, match=f"{cause}.*`word_lists=False`"):
        tally(read("واژه\t3\n" * 20_000 + row))


def test_a_table_in_markdown_is_a_list_and_other_markdown_is_not():
    assert tally(read("# واژه ها\n\n| word | n |\n|:--|--:|\n" + rows("| {word} | {number} |\n"), ".md")) == Counter(
        COUNTS
    )
    assert read(rows("{word} {number}\n"), ".md").format == "Markdown"
