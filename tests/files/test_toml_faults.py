import pytest

from kbopt import InputError, load_model

HEAD = 'format = "kbopt-model"\nversion = 1\n# وزن ۱، “a comment”\n'


@pytest.mark.parametrize("end", ["", "\nmore = 1\n", "\r\nmore = 1\r\n"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hand = ۱", "Latin digits"),
        ("hand = ١٫٥", "Latin digits"),
        ("hand = 1,0", "comma"),
        ("hand = 1/5  # ۱", "slash"),
        ('AC01 = { x = 1,5, finger = "۱" }', "with a point"),
        ("skip = .4", "0 before"),
        ("skip = 4.", "0 after"),
        ("skip = 04", "needless 0"),
        ("skip = 40%", "percent"),
        ("skip = −1", "minus"),
        ("hand\u00a0= 1", "no-break space (U+00A0)"),
        ('plain = \u200f"ب"', "right-to-left mark"),
        ("plain = “ب”", "curly"),
        ("plain = ب", "without quotes"),
        ('plain = "ب', "not closed"),
        ('A = { plain = """ }', "not closed"),
        ('plain = "\\d"', "backslash"),
        ('A = { plain = "\\" }', "backslash"),
        ('fixed = ["ا"، "ب"]', "Persian comma"),
        ('A = { plain = "ا" shift = "آ" }', "add a comma"),
        ('A = { plain = "ا", }', "comma before"),
        ("hand: 1", "colon"),
        ("hand =", "no value"),
        ("hand = 1 // more", "comment"),
        ("modifier = True", "small letters"),
        ("version = 1", "twice"),
        ("my own weights", "no ="),
    ],
)
def test_a_mistake_is_named(tmp_path, line, cause, end):
    (path := tmp_path / "model.toml").write_bytes((HEAD + line + end).encode())
    with pytest.raises(InputError) as refusal:
        load_model(path)
    assert cause in str(refusal.value).partition("model.toml: line 4: ")[2]


def test_any_other_fault_keeps_its_place(tmp_path):
    (path := tmp_path / "model.toml").write_bytes((HEAD + "[weights\n").encode())
    with pytest.raises(InputError, match=r"not valid TOML: .*line 4"):
        load_model(path)
