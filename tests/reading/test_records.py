"""JSON from apps that have no reader of their own, in the shapes of their exports, and JSON that is no chat."""

import json
from collections import Counter
from itertools import permutations

import pytest

from kbopt.cli.omissions import omissions
from kbopt.reading.refusals import Unreadable
from kbopt.text.corpus import load_corpus
from tests.reading.test_headings import NAMES
from tests.reading.test_word_lists import COUNTS, tally
from tests.reading.typing_of import read, words
from tests.text.samples import NOISE

SAID = ["فردا می\u200cروم.", "باشد", "ساعت چند راه بیفتیم؟", "باشد", "نزدیک ظهر", "خوب است."]


def dumped(value):
    return json.dumps(value, ensure_ascii=False)


def persian(text, **choices):
    return [word for word in words(text, **choices) if not word.isascii()]


def slack(rows):
    def message(name, text):
        runs = [{"type": "text", "text": part} for part in (text[:1], text[1:])]
        profile = {"real_name": name, "display_name": NOISE}
        return {"user": "U1", "text": text, "user_profile": profile, "blocks": [{"elements": [{"elements": runs}]}]}

    joined = {"subtype": "channel_topic", "user": "U1", "text": NOISE}
    return dumped([joined, *(message(*row) for row in rows)])


def discord(rows):
    def message(name, text):
        author = {"id": "1", "name": "handle", "nickname": name, "roles": [{"name": NOISE}]}
        embeds = [{"title": NOISE + text, "description": text + NOISE}]
        return {
            "type": "Default",
            "content": f"@{name} {text}",
            "author": author,
            "embeds": embeds,
            "mentions": [author],
        }

    channel = {"name": NOISE, "topic": NOISE}
    return dumped({"guild": {"name": NOISE}, "channel": channel, "messages": [message(*row) for row in rows]})


def skype(rows):
    quote = f'<quote authorname="{NOISE}"><legacyquote>[1] {NOISE}: </legacyquote>{NOISE}</quote>'
    messages = [
        {
            "displayName": name,
            "messagetype": "RichText",
            "content": f"{quote}<b>{text[:1]}</b>{text[1:]}",
            "from": "8:a",
        }
        for name, text in rows
    ]
    call = {"messagetype": "Event/Call", "content": f"<partlist><name>{NOISE}</name></partlist>", "from": "8:a"}
    chats = [{"displayName": NOISE, "MessageList": part} for part in (messages[:1], [call, *messages[1:]])]
    return dumped({"userId": "8:a", "conversations": chats})


def google_chat(rows):
    messages = [{"creator": {"name": name}, "created_date": f"شنبه {text}", "text": text} for name, text in rows]
    return dumped({"messages": messages})


def matrix(rows):
    events = [{"sender": name, "content": {"body": text, "formatted_body": f"<p>{text}</p>"}} for name, text in rows]
    return dumped({"room_name": NOISE, "messages": events})


def lines_with_quotations(rows):
    quote = {"author": NOISE, "text": NOISE}
    return "\n".join(json.dumps({"sender": name, "body": text, "quote": quote}) for name, text in rows)


def telegram_lines(rows):
    return "\n".join(dumped({"from": name, "text": text, "text_entities": [{"text": text}]}) for name, text in rows)


def by_id(rows):
    return dumped({f"m{n}": {"from": name, "text": text} for n, (name, text) in enumerate(rows)})


def firebase(rows):
    return f'{{"title": "{NOISE}", "messages": {by_id(rows)}}}'


def bare_rooms(rows):
    return f'{{"room1": {by_id(rows[:1])}, "room2": {by_id(rows[1:])}}}'


def rooms(rows):
    return f'{{"rooms": {bare_rooms(rows)}}}'


def pages(rows):
    return dumped({"pages": [[{"from": name, "text": text} for name, text in part] for part in (rows[:1], rows[1:])]})


@pytest.mark.parametrize(
    "app",
    [
        slack,
        discord,
        skype,
        google_chat,
        matrix,
        lines_with_quotations,
        telegram_lines,
        by_id,
        firebase,
        bare_rooms,
        rooms,
        pages,
    ],
)
@pytest.mark.parametrize(("senders", "messages"), [(2, 2), (2, 6), (17, 17), (5, 900)])
def test_records_with_a_sender_and_a_text_are_a_chat(app, senders, messages):
    rows = [(NAMES[n % senders], SAID[n % len(SAID)]) for n in range(messages)]
    assert words(app(rows)) == " ".join(text for _, text in rows).split()
    assert words(app(rows), senders=NAMES[:1]) == " ".join(text for name, text in rows if name == NAMES[0]).split()


def as_list(rows):
    return dumped([{"from": name, "text": text} for name, text in rows])


def as_lines(rows):
    return "\n".join(dumped({"from": name, "text": text}) for name, text in rows)


@pytest.mark.parametrize("shapes", [*permutations([as_list, as_lines, by_id, bare_rooms], 2)])
def test_long_chats_of_two_shapes_joined_end_to_end(shapes):
    rows = [(NAMES[n % 2], SAID[n % len(SAID)]) for n in range(3000)]
    assert words("\n".join(shape(rows) for shape in shapes)) == 2 * " ".join(text for _, text in rows).split()


def test_labels_and_copies_under_keys_that_say_nothing(write):
    records = [
        {"a": NAMES[n % 2], "b": {"c": [text], "d": NOISE}, "e": f"<p>{text}</p>"} for n, text in enumerate(SAID)
    ]
    for text in dumped(records), dumped({"data": records}), "\n".join(map(dumped, records)):
        assert words(text) == " ".join(SAID).split()
    assert "few distinct values" in next(omissions(load_corpus(write("a.json", dumped(records)))))


@pytest.mark.parametrize("messages", [6, 9000])
def test_a_column_with_few_distinct_values_is_a_label(messages, write):
    rows = [["2024", NAMES[n % 2], SAID[n % len(SAID)]] for n in range(messages)]
    table = "\n".join(map(",".join, [["date", "who", "what"], *rows]))
    for name, text in ("a.csv", table), ("a.json", dumped(rows)), ("a.jsonl", "\n".join(map(dumped, rows))):
        assert persian(text, suffix=name[1:]) == " ".join(row[2] for row in rows).split()
        assert "few distinct values" in next(omissions(load_corpus(write(name, text))))


def test_a_copy_in_fragments_counts_once():
    whole = " ".join(SAID)
    for value in (
        {"text": whole, "segments": [{"text": text} for text in SAID]},
        {"plain": whole, "html": "".join(f"<p>{text}</p>" for text in SAID)},
        [{"tokens": text.split(), "sentence": text} for text in SAID],
    ):
        assert words(dumped(value)) == whole.split()


AS_THEY_ARE = {
    "a long message under two ids": {"1": " ".join(SAID), "2": " ".join(SAID)},
    "words of sentences": [text.split() for text in SAID * 9],
    "several meanings of a word": [{"a": f"واژه {n // 3}", "b": f"معنی شمارهٔ {n}"} for n in range(30)],
    "titles that most leave empty": [
        {"user": "u", "title": "" if n % 3 else f"عنوان {n}", "text": f"نظر شمارهٔ {n}"} for n in range(30)
    ],
    "questions under a sender's key": [{"user": f"چرا این کار {n} بار شد؟", "content": f"چون {n}"} for n in range(6)],
    "replies": [{"author": "u", "text": f"نظر {n}", "replies": [{"comment": f"پاسخ {n}"}]} for n in range(6)],
    "sentences": SAID * 3,
    "a message that recurs": [{"id": str(n), "a": "سلام"} for n in range(9)],
    "a dictionary": [{"word": word, "meaning": f"{word} یعنی این"} for word in ("آب", "باد", "خاک", "آتش")],
    "a program's strings": {"ok": "باشد", "confirm": "باشد", "yes": "باشد", "no": "نه"},
    "articles": [{"author": f"نام {n}", "title": f"عنوان {n}", "text": text} for n, text in enumerate(SAID)],
    "a post and its comments": {"content": "نوشته", "comments": [{"user": "مینا", "text": "آفرین"}]},
    "a long passage for many questions": [{"passage": "بند بلند " * 20, "q": f"پرسش {n} " * 30} for n in range(6)],
    "numbers before a long text": {"id": 1, "year": 1402, "text": "سلام " * 20_000},
    "poems": [{"author": f"شاعر {n}", "text": f"مطلع {n}", "verses": [f"بیت {n}", f"مصرع {n}"]} for n in range(4)],
}


def strings(value):
    if isinstance(value, int):
        return []
    inside = value.values() if isinstance(value, dict) else value
    return value.split() if isinstance(value, str) else [word for each in inside for word in strings(each)]


@pytest.mark.parametrize("name", AS_THEY_ARE)
def test_other_json_counts_every_string(name):
    assert persian(dumped(AS_THEY_ARE[name])) == [word for word in strings(AS_THEY_ARE[name]) if not word.isascii()]


def test_a_message_and_its_edit_count_once():
    texts = ["فردا به خانه می روم (edited)", "فردا به خوانه می روم", "باشد", "باشد", "نه (edited)"]
    messages = [{"sender_name": "مینا", "timestamp_ms": 1, "content": text} for text in texts]
    assert " ".join(words(dumped({"messages": messages}))) == "فردا به خانه می روم باشد باشد نه"


def test_a_notebook_is_its_cells():
    output = {"output_type": "stream", "text": [NOISE]}
    cells = [
        {"cell_type": "markdown", "source": ["# یک **دو**.\n", f"[سه](http://a.b/{NOISE})."]},
        {"cell_type": "code", "outputs": [output], "source": 'print("چهار").x # پنج.'},
    ]
    text = dumped({"metadata": {"title": NOISE}, "cells": cells})
    assert persian(text) == ["یک", "دو.", "سه.", '"چهار"', "پنج."]


@pytest.mark.parametrize(
    "value", [COUNTS, list(COUNTS.items()), [{"word": word, "count": n} for word, n in COUNTS.items()]]
)
def test_a_word_list_in_json(value):
    assert tally(read(json.dumps(value, indent=1))) == Counter(COUNTS)


def test_a_long_word_list_in_json_and_a_late_entry_that_does_not_fit():
    counts = {f"واژه{n}": n + 1 for n in range(9000)}
    assert tally(read(json.dumps(counts))) == counts
    with pytest.raises(Unreadable, match="not one word and one number"):
        tally(read(json.dumps(counts | {"a": "یک جمله"})))


def test_counts_in_json_as_other_programs_write_them():
    for value in (
        {word: float(n) for word, n in COUNTS.items()},
        {"words": {word: str(n) for word, n in COUNTS.items()}},
    ):
        assert tally(read(dumped(value))) == Counter(COUNTS)


@pytest.mark.parametrize(
    "value",
    [
        [{"word": word, "id": n + 7} for word, n in COUNTS.items()],
        [{"text": word, "word_count": n + 7} for word, n in COUNTS.items()],
        [[word, n + 7, 3] for word, n in COUNTS.items()],
        COUNTS | {"یک": 1, "دو": None},
    ],
)
def test_other_numbers_in_json_weigh_no_word(value):
    assert persian(dumped(value))[:4] == list(COUNTS)


@pytest.mark.parametrize(
    ("kind", "counts"),
    [("callout", True), ("recall", True), ("ecosystem", True), ("phone_call", False), ("VideoCall", False)],
)
def test_only_a_whole_word_makes_a_record_an_event(tmp_path, kind, counts):
    records = [{"type": "message", "from": "a", "text": "سلام دوست"}] * 3 + [{"type": kind, "from": "b", "text": "ژرف"}]
    (path := tmp_path / "chat.json").write_text(json.dumps(records))
    assert load_corpus(path).counts.letter_total == 3 * 8 + 3 * counts
