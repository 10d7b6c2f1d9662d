"""Terms of three keys, and pair tables."""

import pytest

from kbopt import InputError, compare, load_layout, load_model
from kbopt.cost.trigrams import TRIGRAM_CLASSES, classify_trigram
from kbopt.keyboard.layout import Level, Place
from tests.support import corpus_of, edited, score, write_pair_table

STANDARD = load_layout("standard")
WITH_TABLE = ("# table = 1.0", "table = 2.0"), ("# pair_table", "pair_table")


def model_with(folder, table):
    (folder / "pairs.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
    return load_model(edited("model", "full", folder, *WITH_TABLE))


def test_the_score_is_a_plain_walk_over_the_text(tmp_path):
    table, weights = write_pair_table(tmp_path), dict(zip(TRIGRAM_CLASSES, [-0.5, -1, 2, 3, 5, 7.0], strict=True))
    lines = "\n".join(f"{name} = {weight}" for name, weight in weights.items())
    model = load_model(edited("model", "full", tmp_path, *WITH_TABLE, ("# redirect = 1.0", lines)))
    words = ["می\u200cخواهم", "کتابخانه", "الله", "شیب", "سبیل.", "نمک", "و", "از", "بشیر،", "یسش", "بست"]
    key_of = {char: place.key for place, char in STANDARD.chars.items() if place.level is Level.PLAIN}
    key_of |= {"\u200c": "SPCE", "،": next(key for key, _ in STANDARD.chars if STANDARD.get(key, Level.SHIFT) == "،")}
    expected = dict.fromkeys(["table", *weights], 0.0)
    for keys in ([key_of[char] for char in word] for word in words):
        for at in range(len(keys) - 1):
            expected["table"] += 2 * table.get((keys[at], keys[at + 1]), 0)
        for at in range(len(keys) - 2):
            name = classify_trigram(*(model.keyboard.keys[key] for key in keys[at : at + 3]))
            expected[name] += weights[name]
    cost = score(STANDARD, corpus_of(" ".join(words), tmp_path).counts, model)
    assert all(expected.values())
    assert {term: cost[term] * len("".join(words)) for term in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    "table",
    [
        "first,second,cost\nAC01,AC02,1.5\nAC02,SPCE,-2\n",
        "\ufeffFirst;Second;Cost\r\nAC01;AC02;1,5\r\n\r\nac02;spce;\u22122\r\n",
        "cost\tsecond\tfirst\tnote\n۱٫۵\tAC02\tAC01\tslow\n-2\tSPCE\tAC02\t\n".encode("utf-16"),
        'first, second, cost\n"AC01", "AC02", "1.5"\nAC02 , SPCE , -2.0\nAC01,AC02,1.5',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, table):
    assert model_with(tmp_path, table).pair_table == {"AC01": {"AC02": 1.5}, "AC02": {"SPCE": -2}}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("AC01,AC02,1\nAC01,AC02,2", "line 3: AC01, AC02 has another cost"),
        ("AC01,s,1", "line 2: `second` is no key"),
        ("AC01,AC02,1\n,AC02,1", "line 3: `first` is no key"),
        ("AC01,AC02,1\nAC01,AC03,", "line 3: no cost"),
        ("AC01,AC02,1e9", "line 2: no cost within"),
        ("AC01,THUMB9,1", "pair_table: no key THUMB9 on staggered"),
        ("", "no rows of values"),
    ],
)
def test_a_faulty_table_is_refused_by_its_line(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        model_with(tmp_path, f"first,second,cost\n{rows}\n")


def test_a_table_needs_its_header_its_file_and_its_weight(tmp_path):
    with pytest.raises(InputError, match=r"pairs\.csv: cannot be read"):
        load_model(edited("model", "full", tmp_path, *WITH_TABLE))
    with pytest.raises(InputError, match="names the columns first, second, cost"):
        model_with(tmp_path, "AC01,AC02,1\nAC02,AC01,2\n")
    for half in WITH_TABLE:
        with pytest.raises(InputError, match="need each other"):
            load_model(edited("model", "full", tmp_path, half))
    with pytest.raises(InputError, match=r"move this line above \[weights\]"):
        load_model(edited("model", "full", tmp_path, ("# table = 1.0", 'pair_table = "pairs.csv"')))


def test_the_worst_pairs_include_the_table(tmp_path):
    model = model_with(tmp_path, "first,second,cost\nAC01,AC06,900\n")
    worst = compare("standard", model=model).layouts["standard"].worst_pairs["cost"][0]
    assert (worst.first, worst.second) == tuple(STANDARD.chars[Place(key, Level.PLAIN)] for key in ("AC01", "AC06"))
