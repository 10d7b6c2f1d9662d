import random

import pytest

from kbopt.errors import InputError
from kbopt.text.alphabet import PERSIAN as ALPHABET
from kbopt.text.corpus import load_corpus
from tests.text import oracle
from tests.text.samples import TEXT, WINDOWS_TEXT

ARABIC = (
    "ذهب الطالب إلى المكتبة في الصباح الباكر ليبحث عن كتاب في تاريخ العلوم، فوجد على الطاولة مجموعة من المخطوطات "
    "القديمة التي تتحدث عن الفلك والطب. جلس قرب النافذة وقرأ حتى غروب الشمس ثم عاد إلى البيت سعيدا."
)
URDU = (
    "میں صبح بازار گیا اور وہاں سے بچوں کے لیے مٹھائی لے آیا۔ بڑے بھائی نے کہا کہ ڈاک خانے میں چھٹی ہے، ہم کل جائیں گے۔"
)
RUSSIAN = "Утром мы пошли в библиотеку и долго читали старые книги о далёких странах."
LETTERS = ALPHABET.letters
GARBLE = TEXT.encode().decode("cp1256")

NOT_PERSIAN = {
    "garbled word": ("سلام دنیا".encode().decode("cp1256"), "UTF-8 read as Windows-1256"),
    "partly garbled": (TEXT * 20 + GARBLE, "UTF-8 read as Windows-1256"),
    "western": (TEXT.encode().decode("cp1252", "ignore"), "UTF-8 read as Windows-1252"),
    "old subtitles": (WINDOWS_TEXT.encode("cp1256").decode("cp1252", "ignore"), "Windows-1256 read as Windows-1252"),
    "no yeh": (TEXT.encode("cp1256", "replace"), r"replaced by \?"),
    "reversed": (TEXT[::-1], "reversed"),
    "arabic": (ARABIC, "abounds in ال.*`standard`"),
    "urdu": (URDU, "letters that the standard lacks.*`standard`"),
    "urdu that folds": ("ہم نے کھانا کھایا ہے اور وہ گھر میں ہیں۔ تم کہاں جا رہے ہو، مجھے بھی ساتھ لے چلو۔", "lacks"),
    "russian": (RUSSIAN.encode("cp1251"), "no Persian"),
    "greek": ("Το πρωί πήγαμε στη βιβλιοθήκη και διαβάσαμε παλιά βιβλία.".encode("cp1253"), "no Persian"),
    "hebrew": ("בבוקר הלכנו לספרייה וקראנו ספרים ישנים על ארצות רחוקות.".encode("cp1255"), "no Persian"),
    "german": (("Die Mädchen hätten später gezählt. " * 50).encode("cp1252"), "no Persian"),
    "one word": ("The language is called فارسی by its speakers. " + "It has many of them. " * 20, "stray"),
    "key map": ("".join(f"key <AC01> {{ [ {letter} ] }};\n" for letter in LETTERS * 2), "stray"),
}
PERSIAN = ["آب", "طوطی ظریف طناز ظاهر طلا", "الهام الناز الهه البرز الوند " * 40, "ضصثق " * 500, " ".join(LETTERS)]
PERSIAN += [
    TEXT.replace("ه", "ھ").replace("ی ", "ے ") + "ڤ",
    TEXT + ARABIC,
    TEXT + "§ 5 ± 2 m³ ©",
    "".join(random.Random(0).choices(LETTERS + "    ", k=2000)),
]


@pytest.mark.parametrize("name", NOT_PERSIAN)
def test_what_is_not_persian_is_refused_with_the_likely_cause(write, name):
    content, cause = NOT_PERSIAN[name]
    with pytest.raises(InputError, match=f"bad: .*{cause}"):
        load_corpus(write("bad", content))


@pytest.mark.parametrize("text", PERSIAN, ids=range(len(PERSIAN)))
def test_small_or_odd_text_is_counted(write, text):
    assert load_corpus(write("text", text)).counts == oracle.count(text)[0]
