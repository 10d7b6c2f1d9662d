"""Each export holds three typed messages, two by Mina and one by Omid, among all else that its app writes."""

import json

import pytest

from kbopt.errors import InputError
from kbopt.reading.senders import Senders
from kbopt.text.corpus import load_corpus, save_corpus
from tests.reading.typing_of import read, words
from tests.text.samples import NOISE

MINA, OMID = "مینا کیانی", "امید"
FIRST, REPLY, LAST = "سلام\nچه خبر؟", "هیچ", "می\u200cآیم."
EVERYONE, ONLY_MINA = f"{FIRST} {REPLY} {LAST}".split(), f"{FIRST} {LAST}".split()
LRM, RLM = "\u200e", "\u200f"


def android(stamp, *others):
    rows = [f'{MINA} created group "{NOISE}: {NOISE}"\n{NOISE}', f"{MINA}: {FIRST}"]
    rows += [f"{OMID}: {other}" for other in (*others, REPLY)] + [f"{MINA}: {LAST}"]
    return "".join(f"{stamp} - {row}\n" for row in rows)


def ios(stamp, mark):
    return (
        f"[{stamp}] {NOISE}: {mark}{NOISE} گروه را ترک کرد.\n{NOISE}\n"
        f"[{stamp}] {MINA}: {FIRST} {mark}<{NOISE}>\n"
        f"{mark}[{stamp}] {OMID}: {mark}{NOISE}\n"
        f"{mark}[{stamp}] {OMID}: {NOISE}.pdf • {mark}2 {NOISE} {mark}{NOISE}\n"
        f"{mark}[{stamp}] {OMID}: {mark}<{NOISE}: 00000012-PHOTO.jpg>\n"
        f"{mark}[{stamp}] {OMID}: {REPLY} {mark}{NOISE} {NOISE}\n"
        f"[{stamp}] {MINA}: {LAST}\n"
    )


def copied_by_older_telegram(forwarded, reply):
    stamp = ", [03.12.24 22:10]\n"
    return (
        f"{MINA}{stamp}{FIRST}\n\n{OMID}{stamp}[{forwarded} {NOISE}]\n[ {NOISE} ]\n{NOISE}\n\n{NOISE}\n\n"
        f"{OMID}{stamp}[{reply} {MINA}]\n{REPLY}\n\n{MINA}{stamp}[ {NOISE} ]\n{LAST}\n"
    )


def copied_by_telegram(reply):
    stamp = "[12/3/24 10:10 PM] "
    return (
        f"{stamp}{MINA}: {FIRST}\n{stamp}{OMID} {reply} {MINA}:\n> {NOISE}…\n{REPLY}\n"
        f"{stamp}{OMID}: [ {NOISE} ]\n{stamp}{MINA}: {LAST}\n\n[ {NOISE} ]\n"
    )


def telegram_chat(prefix="user"):
    def message(name, text, **more):
        number = 1 + (name == OMID)
        sender = {"from": name, "from_id": f"{prefix}{number}" if prefix else number}
        return {"type": "message", **sender, **more, "text": text, "text_entities": [{"text": NOISE}]}

    messages = [
        {"type": "service", "actor": MINA, "action": "edit_group_title", "title": NOISE, "text": NOISE},
        message(MINA, [FIRST[:1], {"type": "text_link", "text": FIRST[1:], "href": NOISE}]),
        message(MINA, NOISE, forwarded_from=NOISE),
        message(MINA, NOISE, forwarded_from=None),
        message(MINA, NOISE, via_bot="@bot"),
        message(OMID, REPLY, poll={"answers": [{"text": NOISE}]}),
        message(MINA, LAST),
    ]
    return {"name": NOISE, "messages": messages}


def telegram_page():
    def message(name, inside):
        heading = f'<div class="from_name">\n{name}\n</div>' if name else ""
        return (
            f'<div class="message default clearfix"><div class="initials">{NOISE}</div><div class="body">'
            f'<div class="pull_right date details">22:10</div>{heading}{inside}</div></div>'
        )

    def text(typed):
        return '<div class="text">\n' + typed.replace("\n", "<br>") + "\n</div>"

    author = f'<div class="from_name">{NOISE}<span class="details"> 01.01.2024</span></div>'
    return (
        f'<!DOCTYPE html><html><div class="page_wrap"><div class="text bold">{NOISE}</div><div class="history">'
        f'<div class="message service"><div class="body details">{NOISE}</div></div>'
        + message(MINA, text(f"<strong>{FIRST[:1]}</strong>{FIRST[1:]}"))
        + message(f"{OMID} via @bot", text(NOISE))
        + message(OMID, f'<div class="reply_to details">{NOISE}</div>' + text(REPLY))
        + message(MINA, f'<div class="forwarded body">{author}{text(NOISE)}</div>')
        + message("", f'<div class="forwarded body">{text(NOISE)}</div>')
        + message(
            "",
            text(f'<a href="" onclick="return ShowMentionName()">{NOISE}</a> {LAST}')
            + f'<div class="signature details">{NOISE}</div>',
        )
    )


META_NOTICES = [
    f"{OMID} sent an attachment.",
    "Liked a message",
    "Reacted 😂 to your message ",
    f"{OMID} named the group {NOISE}.",
    f"{OMID} یک پیوست ارسال کرد.",
    f"أرسل {OMID} مرفقًا.",
]


def meta_json():
    def message(name, text, **more):
        name, text = (each.encode().decode("latin-1") for each in (name, text))
        return {"sender_name": name, "timestamp_ms": 1, "content": text, **more}

    messages = [
        message(MINA, FIRST, reactions=[{"actor": NOISE}]),
        *(message(OMID, notice) for notice in META_NOTICES),
        message(OMID, f"{OMID} {NOISE}.", share={"share_text": NOISE}),
        message(OMID, NOISE, call_duration=0),
        message(OMID, NOISE, type="Subscribe"),
        message(OMID, NOISE, is_unsent=True),
        message(OMID, REPLY + " (edited)"),
        message(MINA, LAST, photos=[{"uri": NOISE}]),
    ]
    return json.dumps({"participants": [{"name": NOISE}], "messages": messages, "title": NOISE})


def encrypted_messenger():
    rows = [(MINA, FIRST, False), (OMID, NOISE, True), (OMID, REPLY, False), (MINA, LAST, False)]
    messages = [{"isUnsent": unsent, "senderName": name, "text": text} for name, text, unsent in rows]
    return json.dumps({"participants": [MINA, OMID], "threadName": NOISE, "messages": messages}, ensure_ascii=False)


def meta_page():
    rows = [(MINA, FIRST), *((OMID, text) for text in (*META_NOTICES, REPLY)), (MINA, LAST)]
    return f"<html><body><h1>{NOISE}</h1>" + "".join(
        f'<div class="pam _a6-g"><h2 class="_3-95 _a6-h _a6-i">{name}</h2><div class="_3-95 _a6-p"><div><div></div>'
        f'<div>{text}</div><div><div>{NOISE}</div><div>{NOISE}</div></div><div><ul class="_a6-q"><li>{NOISE}</ul></div>'
        f'</div></div><div class="_3-94 _a6-o">{NOISE}</div></div>'
        for name, text in rows
    )


EXPORTS = {
    "Android, English": android(
        "1/3/24, 9:05\u202fPM",
        *("<Media omitted>", "This message was deleted", "Missed voice call", "null", f"[Forwarded] {NOISE}\n{NOISE}"),
        *(
            f"{NOISE}.pdf (file attached)\n{NOISE}",
            f"@\u2068{NOISE}\u2069",
            f"POLL:\n{NOISE}\nOPTION: {NOISE} (1 vote)",
        ),
    ),
    "Android, Persian": android(
        f"۱۴۰۳/۲/۵،{RLM} ۹:۵۳",
        *(f"< {NOISE} >", "اين پيام حذف شد", f"{RLM}شما این پیام را حذف کردید.", "تماس تصویری بی\u200cپاسخ"),
        *(f"{RLM}IMG-20240424-WA0001.jpg ({NOISE})", f"{NOISE}: https://maps.google.com/?q=35.7,51.4"),
    ),
    "Android, Arabic": android(
        f"١٢{RLM}/٣{RLM}/٢٠٢٤، ٨:١٩ م",
        *("<تم استبعاد الوسائط>", "تم حذف هذه الرسالة", "لقد حذَفت هذه الرسالة", f"{NOISE}.vcf (الملف مرفق)"),
    ),
    "Android, through a word processor": android("1/3/24,\xa021:05").replace(" - ", " –\xa0"),
    "iOS, English": ios("01.03.24, 21:05:09", LRM),
    "iOS, Persian": ios(f"۱۴۰۳/۲/۵،{RLM} ۹:۵۳:۵۶", RLM),
    "iOS, Arabic": ios(f"١٢{RLM}/٣{RLM}/٢٠٢٤، ٨:١٩:٠٠ م", RLM),
    "WhatsApp Web": ios("21:05, 01/03/2024", LRM),
    "copied from a phone": ios("1/3, 9:05 PM", LRM),
    "Android, Finnish": android("3.1.2024 klo 21.05"),
    "Android, Czech": android("3. 1. 2024 21:05"),
    "copied, with the month's name": copied_by_older_telegram("Forwarded from", "In reply to").replace(
        "03.12.24 22:10]", "3 Dec 2024 at 22:10:05]:"
    ),
    "copied, English": copied_by_telegram("in reply to"),
    "copied, Persian": copied_by_telegram("در پاسخ به"),
    "older copy, English": copied_by_older_telegram("Forwarded from", "In reply to"),
    "older copy, Persian": copied_by_older_telegram("هدایت\u200cشده از", "در پاسخ به"),
    "older copy, Arabic": copied_by_older_telegram("محوّلة من", "ردًا على"),
    "Telegram JSON": json.dumps(telegram_chat(), ensure_ascii=False),
    "Telegram HTML": telegram_page(),
    "Meta JSON": meta_json(),
    "Meta HTML": meta_page(),
    "encrypted Messenger": encrypted_messenger(),
}


def senders_of(export, **choices):
    typed = read(export, **choices)
    list(typed.pieces)
    return typed.senders


@pytest.mark.parametrize("name", EXPORTS)
def test_only_what_was_typed_counts(name):
    assert words(EXPORTS[name]) == words(EXPORTS[name].replace("\\n", "\\r\\n").replace("\n", "\r\n")) == EVERYONE
    assert senders_of(EXPORTS[name]).shares() == [
        (MINA, pytest.approx(0.86, abs=0.01), True),
        (OMID, pytest.approx(0.14, abs=0.01), True),
    ]


@pytest.mark.parametrize("name", EXPORTS)
def test_a_sender_can_be_chosen(name):
    assert words(EXPORTS[name], senders=(MINA,)) == ONLY_MINA
    assert words(EXPORTS[name], senders=(MINA, OMID)) == EVERYONE


@pytest.mark.parametrize("prefix", ["user", ""])
def test_an_account_counts_its_owner_unless_another_is_chosen(prefix):
    account = {
        "personal_information": {"user_id": 1, "first_name": NOISE},
        "contacts": {"list": [{"first_name": NOISE}] * 3000},
        "chats": {"list": [telegram_chat(prefix)]},
        "left_chats": {"list": [telegram_chat(prefix)]},
    }
    export = json.dumps(account)
    assert words(export) == 2 * ONLY_MINA
    assert [(name, counted) for name, _, counted in senders_of(export).shares()] == [(MINA, True), (OMID, False)]
    assert words(export, senders=(OMID,)) == [REPLY, REPLY]


def test_whatsapp_may_call_its_owner_you():
    assert words(EXPORTS["iOS, English"].replace(MINA, "You")) == ONLY_MINA


def test_a_name_matches_however_it_is_typed():
    export = EXPORTS["iOS, English"].replace(MINA, f"\u202a~\u202f{MINA} K\u202c")
    assert words(export, senders=("مينا  كياني k",)) == ONLY_MINA


def test_an_unknown_sender_is_refused_with_the_real_ones():
    with pytest.raises(InputError, match="no chat was read"):
        Senders().check([MINA])
    senders = senders_of(EXPORTS["Telegram JSON"], senders=("Reza",))
    senders.check([MINA])
    with pytest.raises(InputError, match=f"'Reza'.*'{MINA}', '{OMID}'"):
        senders.check([MINA, "Reza"])


@pytest.mark.parametrize(
    "typed",
    ["چرا این پیام حذف شد", f"{RLM}سلام", "سایت example.org (خیلی خوب)", "[هدایت] بوف کور", "گفت: بیا", "> نقل"],
)
@pytest.mark.parametrize("name", ["Android, Persian", "iOS, English", "older copy, Persian"])
def test_typing_that_looks_like_a_notice_is_kept(name, typed):
    assert words(EXPORTS[name].replace(LAST, typed)) == EVERYONE[:-1] + typed.split()


@pytest.mark.parametrize("mark", [LRM, RLM])
@pytest.mark.parametrize("name", ["iOS, Persian", "iOS, Arabic"])
def test_a_direction_mark_alone_makes_no_notice_on_a_right_to_left_phone(name, mark):
    def last(text):
        return words(EXPORTS[name].replace(LAST, mark + text))[len(EVERYONE) - 1 :]

    assert last(LAST) == [mark + LAST]
    assert last("تماس صوتی، ۲ دقیقه") == last(f"أضاف {OMID}") == last("Voice call") == []


def test_a_chat_may_be_mostly_notices():
    rows = ["پیام\u200cها و تماس\u200cها سرتاسر رمزگذاری شده\u200cاند.", *[f"{NOISE} joined"] * 9, f"{MINA}: {LAST}"]
    assert words("".join(f"1/3/24, 21:05 - {row}\n" for row in rows)) == [LAST]


def test_a_sender_may_have_a_long_name():
    assert words(2 * f"1/3/24, 21:05 - آقای دکتر {MINA} دندانپزشک محل: {LAST}\n") == [LAST, LAST]


def test_an_account_without_its_owner_and_with_many_contacts():
    contacts = {"about": "Your contacts", "list": [{"first_name": NOISE}] * 3000}
    assert words(json.dumps({"contacts": contacts, "chats": {"list": [telegram_chat()]}})) == EVERYONE


def test_a_contact_card_beside_a_chat_is_skipped(write, tmp_path):
    chat = write("export/_chat.txt", EXPORTS["iOS, Persian"])
    write("export/card.vcf", f"BEGIN:VCARD\nFN:{NOISE}\nEND:VCARD\n")
    assert load_corpus(tmp_path / "export").counts == load_corpus(chat).counts


def test_telegrams_control_characters():
    export = EXPORTS["Telegram JSON"].replace(REPLY, r"یک\x0Cدو \\x0C")
    assert words(export, senders=(OMID,)) == ["یک", "دو", r"\x0C"]


def test_no_senders_name_is_saved(write, tmp_path):
    for name, export in EXPORTS.items():
        write(f"chats/{name}", export)
    save_corpus(load_corpus(tmp_path / "chats", senders=[MINA]), tmp_path / "chats.json")
    alone = load_corpus(*(write(f"{place}.txt", f"{FIRST}\n{LAST}") for place in range(len(EXPORTS))))
    assert load_corpus(tmp_path / "chats.json").counts == alone.counts
    assert MINA not in json.dumps(json.loads((tmp_path / "chats.json").read_text("utf-8")), ensure_ascii=False)
