import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbopt.reading.formats.escapes import unescape, unescaped
from kbopt.text.corpus import load_corpus
from tests.reading.typing_of import words
from tests.text.samples import NOISE, TEXT, TEXT_FORMATS, docx


def persian(text, suffix):
    return " ".join(word for word in words(text, suffix) if not word.isascii())


@pytest.mark.parametrize(
    "name", ["page.html", "records.xml", "film.srt", "film.ass", "notes.md", "comma.csv", "ios.txt"]
)
def test_written_out_half_spaces_in_any_format(sample, write, name):
    escaped = TEXT_FORMATS[name].replace("\u200c", r"\u200C").replace("&zwnj;", r"\u200c")
    assert load_corpus(write(name, escaped)).counts == sample.counts


def test_written_out_half_spaces_in_a_document(sample, write):
    document = docx("<w:t>" + TEXT.replace("\u200c", r"\u2</w:t><w:t>00c") + "</w:t>")
    assert load_corpus(write("a.docx", document)).counts == sample.counts


@pytest.mark.parametrize(
    "text",
    [
        f"['{json.dumps(TEXT)[1:-1]}']",
        json.dumps(TEXT + "😀")[1:],
        json.dumps([json.dumps(TEXT)])[2:],
    ],
)
def test_every_letter_written_out(sample, write, text):
    assert load_corpus(write("rows.jsonl", re.sub(r"\\+n", "\n", text))).counts == sample.counts


@given(
    st.lists(
        st.lists(
            st.sampled_from(
                ["\\", "\\u", "u", "06", "2", "7", "d83d", "س", "\\u{", "}", "\\U0000", "&", "zwnj;", "amp;"]
            )
        ).map("".join)
    )
)
def test_escapes_do_not_depend_on_where_the_text_is_cut(pieces):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kbopt.reading.formats.pieces.SHORTEST_BATCH", 1)
        assert "".join(unescaped(pieces)) == "".join(unescaped("".join(pieces))) == unescape("".join(pieces))


@pytest.mark.parametrize("escape", [r"\u{200c}", r"\U0000200C"])
def test_escapes_of_other_programming_languages(escape):
    assert "".join(unescaped(f"می{escape}شود")) == "می\u200cشود"


def test_what_is_no_escape_stays():
    assert words(r"C:\users\u20 \u") == [r"C:\users\u20", r"\u"]


@pytest.mark.parametrize(
    "tag", ["<title>", "<SCRIPT src=a>", "<style>", "<textarea>", "<template>", "<!--", "<?php", "<div"]
)
@pytest.mark.parametrize("template", ["یک {} دو\n\nسه", "{} یک دو\n\nسه", "# یک {}\n\n- دو\n\n{}\n\nسه"])
def test_markdown_that_mentions_a_tag(tag, template):
    assert persian(template.replace("{}", tag), ".md") == "یک دو سه"


def test_markdown_that_mentions_both_ends_of_an_element():
    assert persian("میان <title> و </title> بنویس\n\n<script> یک\n\n`</script>`", ".md") == "میان و بنویس یک"


def test_real_elements_in_markdown_stay_unseen():
    text = f"<script>\nx = '{NOISE}'\n\n</script>\n\n<!-- {NOISE}\n\n{NOISE} -->\n\nیک <title>{NOISE}</title> دو"
    assert persian(text, ".md") == "یک دو"


CODE = 'say("سلام").then(...) # توضیح.'


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".md", f"1. تابع `.map()` را ببین:\n\n```js\n{CODE}\n```\n\n    (پایان)\n"),
        (".rst", f".. _{NOISE}:\n\n1. تابع ``.map()`` را :ref:`ببین <a.b>`::\n\n    {CODE}\n\n- (پایان)\n"),
        (".rst", f".. note:: تابع را ببین:\n\n.. code-block:: js\n\n   {CODE}\n\n.. [1] (پایان)\n"),
    ],
)
def test_code_adds_its_words_but_not_its_marks(suffix, text):
    assert re.sub("[^.!:()آ-ی-]", "", "".join(words(text, suffix))) == "تابعراببین:سلامتوضیح.(پایان)"


def test_a_wiki_names_its_own_categories():
    names = '<namespace key="0"/><namespace key="4">کتاب</namespace><namespace key="14">وېشنيزه</namespace>'
    page = f"<page><ns>0</ns><text>[[کتاب:یک|دو]] [[وېشنيزه:{NOISE}]] [[en:{NOISE}]]</text></page>"
    assert words(f"<mediawiki><siteinfo>{names}</siteinfo>{page}</mediawiki>") == ["دو"]


def test_json_keeps_the_word_infinity():
    assert words('[{"a": NaN , "b": [-Infinity], "c": "Infinity of stars"}]') == ["Infinity", "of", "stars"]


@pytest.mark.parametrize("entity", ["&zwnj;", "&#8204;", "&#x200c;", "&amp;zwnj;"])
def test_entities_in_plain_text(entity):
    assert "".join(unescaped(f"می{entity}شود &amp; a&copy=1 &")) == "می\u200cشود &amp; a&copy=1 &"


def test_a_wiki_link_counts_as_it_is_shown():
    text = f"[[{NOISE}#{NOISE}|یک]]ی [[دو]] ![[{NOISE}.png]] [[سه]](a)\n\n| [[{NOISE}\\|چهار]] |\n|-|"
    assert persian(text, ".md") == "یکی دو [سه] چهار"
