"""Chats in plain text from apps that have no reader of their own, and texts that only resemble them."""

import pytest

from tests.reading.typing_of import read, words

SAID = ["فردا می\u200cروم.", "باشد", "گفت: ساعت 10:30 بیا", "باشد", "کجا؟ - همان جا", "خوب است."]
NAMES = ["مینا کیانی", "امید", "Sam", "+98 912 000 0000", *(f"عضو {letter}" for letter in "ابپتثجچحخدذرز")]
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
DATED = [
    "3/9/17, 6:40:{n} PM: {name}: ",
    "09.03.17 18:40:{n}: {name}: ",
    "1396/12/18، 6:40:{n} ب.ظ: {name}: ",
    "Mar 9, 6:{n} PM - {name}: ",
    "Mar 9, 2014, 6:{n} PM - {name}: ",
    "6:{n}pm, Mar 9 - {name}: ",
    "18:{n}, 9 مارس - {name}: ",
    "شنبه 18 اسفند 1396، ساعت 18:{n} - {name}: ",
    "\u200f18 اسفند،\u200f 6:{n} بعد از ظهر - \u202b{name}\u202c: ",
    "2017-03-09T18:40:{n}+03:30 | {name}: ",
    "2017-03-09 18:40:{n} {name}: ",
    "[2017-03-09 18:{n}] <{name}> ",
    "[Thursday, March 9, 2017 6:{n} PM] {name}: ",
    "[3/9/2017 6:{n} PM] {name}\n",
    "(9/3/17 18:{n}) {name}: ",
    "{name} (2017-03-09 18:{n}): ",
    "{name} — 03/09/2017 6:{n} PM\n",
    "{name}, [9 Mar 2017, 18:{n}]\n",
    "> {name}:\n",
]
UNDATED = [
    "[18:{n}] {name}: ",
    "18:{n} - {name}: ",
    "6:{n} PM {name}: ",
    "18:{n}\t{name}\t",
    "18:{n} <{name}> ",
    "00:18:{n}\t{name}:\t",
    "{name} (6:{n} PM): ",
    "{name} [18:{n}]: ",
    "{name}  6:{n} PM\n",
    "{name} — Today at 6:{n} PM\n",
    "> {name}: ",
    "17000000{n} {name}: ",
    "[17000000{n}000] {name}: ",
    "17000000{n}.000200\t{name}\t",
    "6.{n} PM - {name}: ",
]


def chat(heading, senders, messages):
    rows = [(NAMES[n % senders], SAID[n % len(SAID)]) for n in range(messages)]
    return "".join(f"{heading.format(n=10 + n, name=name)}{text}\n" for n, (name, text) in enumerate(rows)), rows


@pytest.mark.parametrize("heading", DATED + UNDATED)
def test_a_label_that_recurs_beside_a_time_is_a_sender(heading):
    for senders, messages in [(1, 4), (2, 6), (17, 40)] + [(2, 2)] * (heading in DATED):
        text, rows = chat(heading, senders, messages)
        typed = " ".join(said for _, said in rows)
        assert words(text) == words(text.replace("\n", "\r\n\r\n")) == typed.split()
        assert words(text.translate(PERSIAN_DIGITS)) == typed.translate(PERSIAN_DIGITS).split()
        assert words(text, senders=NAMES[:1]) == " ".join(said for name, said in rows if name == NAMES[0]).split()


@pytest.mark.parametrize("heading", DATED[:9])
def test_a_notice_has_a_stamp_and_no_name(heading):
    text, _ = chat(heading, 2, 6)
    assert words(text + heading.format(n=59, name="امید پیوست").removesuffix(": ") + "\n" + text) == 2 * words(text)


@pytest.mark.parametrize("heading", ["1/3/24, 21:{n} - {name}: ", *DATED[:4]])
def test_times_inside_a_message_stay(heading):
    agenda = "10:30 - جلسه: اتاق دو\n11:00 تا 12:00 - ناهار\nقرار 1403/02/05 ساعت 10:30 - سالن\n> نقل: بیا\n"
    text, _ = chat(heading, 2, 6)
    assert words(text + agenda + text) == words(text) + agenda.split() + words(text)


def test_a_stamp_may_gain_a_year_and_a_sender_come_late():
    early, late = chat(DATED[4], 2, 6)[0], chat(DATED[3], 3, 3)[0]
    assert words(early + late) == " ".join(SAID + SAID[:3]).split()


NO_CHATS = {
    "a play": "هملت: بودن یا نبودن\nافلیا: سرورم\n" * 5,
    "a play with times": "پردهٔ یکم، ساعت 10:30\n" + "هملت: ساعت 11:00 بیا\nافلیا: نه: دیر است\n" * 5,
    "a dictionary": "آب: مایعی روان\nآتش: گرما\nآب: آبرو\nباد: هوای روان\n",
    "a diary": "".join(f"1402/01/0{day} 10:30 - امروز به باغ رفتم\n" for day in range(1, 9)),
    "a timetable": "8:00 - صبحانه: نان\n10:30 - جلسه: بودجه\n12:00 - ناهار: برنج\n14:00 - جلسه: فروش\n16:00 - پایان\n",
    "a numbered timetable": "1. 8:00 - صبحانه: نان\n2. 9:00 - جلسه: بودجه\n3. 12:00 - ناهار: برنج\n4. 16:00 - پایان\n",
    "a refrain": "[00:12.00] ای ایران\n[00:15.00] ای مرز پرگهر\n" * 4,
    "verses": "1:10 خدا گفت: بشود\n1:11 و شد\n1:12 شام بود\n1:13 خدا گفت: برویاند\n1:14 و چنین شد\n",
    "matches": "استقلال - پرسپولیس 18:30\nاستقلال - سپاهان 20:00\n" * 3,
    "notes in an article": ("این بند دربارهٔ چیزی است.\n" * 4 + "> نکته: این را بخوان\n") * 4,
    "lessons": "8:00 - 9:30 ریاضی: جبر\n10:00 - 11:30 فیزیک: نور\n" * 4,
    "a week": "شنبه، ساعت 8:00: ورزش\nیکشنبه، ساعت 9:00: خرید\n" * 4,
    "a dated diary": "".join(f"یادداشت روز - 1402/01/0{day}\nبه باغ رفتم\n" for day in range(1, 9)),
    "a textbook": "".join(f"1.1{n} {('تعریف', 'قضیه')[n % 2]}: هر عدد\n" for n in range(8)),
    "a law": "".join(f"ماده 1-2-{n} تبصره: چنین است\n" for n in range(8)),
    "quoted mail": "در تاریخ 1402/01/10 ساعت 10:30، مینا نوشت:\n> سلام\nدرود\n" * 4,
    "questions": "> پرسش: چرا؟\nچون که\n" * 4,
    "quotations": "> سعدی: بنی آدم\n> حافظ: الا یا\n> خیام: می نوش\n",
}


@pytest.mark.parametrize("name", NO_CHATS)
def test_other_labels_are_text(name):
    assert (read(NO_CHATS[name]).format, words(NO_CHATS[name])) == ("plain text", NO_CHATS[name].split())
