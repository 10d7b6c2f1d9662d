"""The layouts that every format is tried on."""

import random
from functools import cache

from kbopt import load_layout, optimize
from kbopt.export import formats_for
from kbopt.export.qwerty import US, US_KEYS
from kbopt.files import builtin_names
from kbopt.keyboard.layout import Layout, Level, Place
from kbopt.text.alphabet import PERSIAN

PLACES = [Place(key, level) for key in US_KEYS for level in Level]
AWKWARD_NAMES = [
    'say "hi"',
    "it's",
    "<b>&amp;</b> -->",
    "two\nlines\r\nENDKBD",
    "../../up",
    "چیدمان\u200cمن",
    'back\\slash"; }; // c',
    "$(touch hit) `touch hit` %PATH%",
    "\u202e\x00\x1b[2J\uffff😀",
    "..",
    "us",
    "ن" * 200,
]
AWKWARD = {f"name-{number}": name for number, name in enumerate(AWKWARD_NAMES)}
BUILT_IN = [name for name in builtin_names("layout") if not load_layout(name).is_phone]
DESKTOP_FORMATS = formats_for(load_layout("standard"))
SYSTEM_FORMATS = [format for format in DESKTOP_FORMATS if format != "rows"]
ORDINARY = [
    *BUILT_IN,
    "optimum-classic",
    "optimum-full",
    "latin",
    "iso",
    "thumbs",
    "scattered",
    "crowded",
    *(f"random-{seed}" for seed in range(6)),
]
EVERY = [*ORDINARY, *AWKWARD]
PHONES = ["phone-stock", "phone-shuffled", "phone-wide", "phone-signs"]

_ASCII = [chr(code) for code in range(0x20, 0x7F)]
_OTHERS = [
    *map(chr, range(0x621, 0x656)),
    *"پچژکگی۰۱۲۳۴۵۶۷۸۹«»×÷éÿßж€﷼\u00a0\u00ad\u200c\u200d\u200f\u202e\u2028\ufeff\uf001\uffff😀𐎠",
    *["لا", "ریال", "ه\u0654", "<&>", '""', "😀😀", "جمهوری اسلامی"],
]


@cache
def layout_for(case):
    kind, _, detail = case.partition("-")
    if case in AWKWARD:
        return Layout(AWKWARD[case], load_layout("standard").chars)
    if case == "latin":
        # C has gone to QWERTY's J, J to its semicolon, and the semicolon to its C.
        moved = {"AC07": ["c", "C", "ç", "Ç"], "AC10": ["j", "J"], "AB03": [";", ":"], "AE01": ["1", "!", "é", "É"]}
        return Layout(case, Layout.from_keys(case, US.keys | moved).chars, language="en")
    if case == "words":
        return with_keys(case, AC01=["لا", "", "😀ن", '"\\'])
    if case == "thumbs":
        return with_keys(case, MUHE=["ڤ"], HENK=["ڭ", "ۆ"], THUMB1=["ێ"])
    if case == "iso":
        return with_keys(case, LSGT=["ڤ", "ڭ", "€"], AB11=["ۆ"])
    if case in ("scattered", "crowded"):
        # Every counted character once, most of them where some format cannot hold them.
        keys = ["LSGT", "AB11", "AE13", "THUMB1"]
        awkward = [Place(key, level) for key in keys for level in Level]
        awkward += [Place(key, Level.CTRL_SHIFT) for key in US_KEYS]
        counted = dict(zip(random.Random(case).sample(awkward, len(PERSIAN.chars)), PERSIAN.chars, strict=True))
        arrows = {place: chr(code) for code, place in enumerate(PLACES, 0x2190) if case == "crowded"}
        return Layout(case, arrows | counted)
    if case == "phone-shuffled":
        stock = load_layout("phone-stock")
        places = [place for place, char in stock.chars.items() if char.isalpha()]
        letters = random.Random(0).sample([stock.chars[place] for place in places], len(places))
        return stock.derived(case, {**stock.chars, **dict(zip(places, letters, strict=True))})
    if case == "phone-wide":
        return phone_with(case, AD10=[""], AD11=[""], AB10=[""], AD09=["خ", "ح", "ج", "چ"])
    if case == "phone-signs":
        signs = ["%", "|", "\\", "$", ",", "(", "«", '"', "'", "#", "!", "1", "\u064e", "\u200d", "😀", "delete"]
        return phone_with(case, AD01=["[", *signs], AD02=["\\", "ریال", "//"], AD03=["%"], AD12=["ڤ", "ن" * 16])
    if kind == "optimum":
        return optimize("general", detail, time_limit=1).layout
    if kind == "random":
        rng = random.Random(detail)
        places = rng.sample(PLACES, rng.randint(20, len(PLACES)))
        return Layout(case, {place: rng.choice(_OTHERS + _ASCII) for place in places})
    return load_layout(case)


def with_keys(name, **keys):
    standard = load_layout("standard")
    return Layout.from_keys(name, standard.keys | keys)


def phone_with(name="own", **keys):
    """The stock layout, where each of these keys has this text and then these long presses."""
    stock = load_layout("phone-stock")
    chars = {**stock.chars, **{Place(key, Level.PLAIN): texts[0] for key, texts in keys.items()}}
    held = {**stock.long_presses, **{char: tuple(others) for char, *others in keys.values()}}
    return Layout(name, chars, is_phone=True, long_presses=held)


def places_of(layout):
    """Every place of the US keyboard, and of those other keys of the layout that some system has."""
    return [Place(key, level) for key in dict.fromkeys([*US_KEYS, *layout.keys]) if key != "THUMB1" for level in Level]


def promised(layout, exported):
    """What the file must type: all but the places that the export named, and those that it named instead."""
    named = {omission.place for omission in exported.omissions}
    kept = {place: text for place, text in layout.chars.items() if place not in named}
    return kept | {omission.instead: omission.text for omission in exported.omissions if omission.instead}
