import json
import re
from dataclasses import replace
from importlib.resources import files

from kbopt.cost.terms import TERMS
from kbopt.keyboard.layout_file import read_layout, save_layout
from kbopt.text.alphabet import PERSIAN
from kbopt.text.corpus import BUILTIN_CORPORA
from tests.support import SAMPLE, edited

SOURCE = files("kbopt.page") / "source"


def test_a_page_is_replaced_only_by_force(kbopt, tmp_path):
    assert "try-bita.html" in kbopt("try", "bita").out
    first = (tmp_path / "try-bita.html").read_bytes()
    assert "--force" in kbopt("try", "bita").error
    assert kbopt("try", "bita", "--force").status == 0
    assert (tmp_path / "try-bita.html").read_bytes() == first


def test_mistakes_are_named_and_write_nothing(kbopt, tmp_path):
    assert "nope" in kbopt("try", "nope").error
    assert "nope" in kbopt("try", "bita", "--model", "nope").error
    assert "nope" in kbopt("try", "bita", "--keyboard", "nope").error
    assert ".html" in kbopt("try", "bita", "--out", "plan.pdf", "--force").error
    assert not list(tmp_path.iterdir())


def test_the_page_holds_no_path_or_description(kbopt, tmp_path):
    folder = tmp_path / "confidential"
    save_layout(replace(read_layout("bita"), name="../a/b", description="confidential"), folder / "mine.toml")
    assert kbopt("try", folder / "mine.toml", "--model", edited("model", "full", folder)).status == 0
    html = (tmp_path / "try-a-b.html").read_text("utf-8")
    assert "confidential" not in html
    assert "default-src 'none'" in html
    assert "SIL OPEN FONT LICENSE" in html


def test_trigram_counts_stay_out_of_a_page_whose_model_has_no_use_for_them(standard_page):
    lookups = json.loads(re.search('type="application/json">(.*?)</script>', standard_page.read_text("utf-8"))[1])
    middles = {PERSIAN.chars[int(b)] for seconds in lookups["corpora"]["general"]["triples"].values() for b in seconds}
    assert {*"آئ"} <= middles <= {*"آأإؤئۀ"}, "but for letters that may be typed in two parts"


def test_a_board_with_few_movable_keys_is_offered_the_built_in_models_too(kbopt, tmp_path):
    board = edited("keyboard", "staggered", tmp_path, ('"AB09", "AB10",', '"AB09",'))
    model = edited("model", "classic", tmp_path, ('{ plain = "ء" },', ""))
    assert kbopt("try", "bita", "--model", model, "--keyboard", board).status == 0
    html = (tmp_path / "try-bita.html").read_text("utf-8")
    assert re.findall(r'"options":"--model (\S+)', html) == ["GIVEN-MODEL", "classic", "full"]


def test_both_languages_say_everything():
    english, persian = json.loads((SOURCE / "strings.json").read_text("utf-8")).values()
    used = re.findall(r'data-(?:text|label)="(\w+)"', (SOURCE / "page.html").read_text("utf-8"))
    assert english.keys() == persian.keys() >= {*used, *TERMS, *BUILTIN_CORPORA}
    for name, text in english.items():
        assert set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", persian[name]))


def test_both_languages_say_the_same_of_a_phone():
    english, persian = json.loads((SOURCE / "phone_strings.json").read_text("utf-8")).values()
    fields = [{name: set(re.findall(r"{\w+}", text)) for name, text in each.items()} for each in (english, persian)]
    assert fields[0] == fields[1]


def test_the_drill_words_use_every_letter_in_its_persian_form():
    words = (SOURCE / "words.txt").read_text("utf-8").split()
    assert len(words) == len(set(words))
    assert set("".join(words)) == {*PERSIAN.letters, "\u200c"}


def test_the_sentences_hold_every_counted_character_and_digit_as_the_standard_types_them():
    text = (SOURCE / "sentences.txt").read_text("utf-8")
    assert {*PERSIAN.chars, *"۰۱۲۳۴۵۶۷۸۹"} <= set(text) <= {"\n", *read_layout("standard").chars.values()}
    assert not re.search("[يك]|  | [.،؛؟!:]|\\s\u200c|\u200c\\s|[ادذرزژو]\u200c", text)


def test_the_help_says_which_text_goes_into_the_page(kbopt):
    assert "Its counts go into the page" in " ".join(re.sub("[│|]", " ", kbopt("try", "--help").out).split())


def test_the_counts_of_a_results_own_text_stay_out_unless_they_are_asked_for(kbopt, tmp_path):
    assert kbopt("plan", "kbopt-full-8", "--corpus", SAMPLE, "--out", "way").status == 0
    for options, holds_them in (((), False), (("--corpus", SAMPLE), True)):
        assert kbopt("try", "way", "--force", *options).status == 0
        html = (tmp_path / "try-kbopt-full-8-plan.html").read_text("utf-8")
        assert ('"given":{' in html, SAMPLE.name in html) == (holds_them, False)
