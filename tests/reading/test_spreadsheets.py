import numpy as np
import pandas as pd
import pytest

from kbopt.cost.pair_table import read_pair_table
from kbopt.errors import InputError
from kbopt.reading.spreadsheets import read_table

CLEAN = "length,weight,city\n5.1,1200,تهران\n-0.25,?,یزد\n1234.5,15000,تهران\n7,950,شیراز\n"
SEMICOLONS = CLEAN.replace(",", ";")
BODY = CLEAN.partition("\n")[2]
EXPECTED = pd.DataFrame(
    {
        "length": [5.1, -0.25, 1234.5, 7],
        "weight": [1200, np.nan, 15000, 950],
        "city": ["تهران", "یزد", "تهران", "شیراز"],
    }
)
SAVED = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1256": CLEAN.replace("ی", "ي").encode("cp1256"),
    "semicolons": SEMICOLONS,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "decimal commas and thousands": SEMICOLONS.replace(".", ",").replace("1200", "1.200").replace("15000", "15.000"),
    "quoted thousands": CLEAN.replace("1200", '"1,200"').replace("15000", '"15,000"'),
    "persian digits": CLEAN.translate(str.maketrans("0123456789.,", "۰۱۲۳۴۵۶۷۸۹٫،")),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "title": "Samples\n\n" + CLEAN,
    "padded titles": "Samples,,\nYear:,2024,\n" + CLEAN,
    "joined files": CLEAN.replace("7,950", "length,weight,city\n7,950"),
    "a dash for nothing": CLEAN.replace("?", "-"),
    "an empty cell": CLEAN.replace("?", ""),
}


@pytest.fixture
def read(tmp_path):
    def call(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path)

    return call


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_table(read, form):
    pd.testing.assert_frame_equal(read(SAVED[form]).reset_index(drop=True), EXPECTED)


@pytest.mark.parametrize("content", [BODY, "Samples\n" + BODY, BODY.replace(",", ";").replace(".", ",")])
def test_no_row_is_lost_without_a_header(read, content):
    expected = EXPECTED.set_axis(["column1", "column2", "column3"], axis=1)
    pd.testing.assert_frame_equal(read(content).reset_index(drop=True), expected)


def test_a_table_of_words_with_and_without_a_header(read):
    days = "Sunny,No\nRain,Yes\nSunny,Yes\n"
    assert read(days).to_numpy().tolist() == read("Outlook,Play\n" + days).to_numpy().tolist()
    assert len(read(days)) == 3


def test_the_index_holds_line_numbers(read):
    assert list(read('Title\nx,note\n1,"two\nlines"\n\n2,one\n').index) == [3, 6]


def test_categories_stay_text(read):
    table = read("x,doors,sign\n1,2,+\n2,4,-\n3,more,None\n4,more,?\n5,2,-\n")
    assert list(table["doors"]) == ["2", "4", "more", "more", "2"]
    assert list(table["sign"].fillna("missing")) == ["+", "-", "None", "missing", "-"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no table"),
        ("x,y\n", "no rows"),
        (bytes(range(256)) * 4, "not readable as text"),
        (CLEAN + "1,2\n", "line 6 has 2 cells"),
        (CLEAN.replace("-0.25", "-0,25"), "line 3 has 4 cells"),
        (CLEAN.replace("یزد", '"یزد'), "line 3: not valid CSV"),
        (CLEAN.replace("950", "95O"), "line 5: '95O' in column 'weight' is not a number"),
        (CLEAN.replace("950", "1e999"), "too large"),
        (CLEAN.replace("weight", "length"), "2 columns are named 'length'"),
        (CLEAN + "Total,17150,\n", "line 6 looks like a summary"),
        (SEMICOLONS.replace("5.1", "5,1"), "use one decimal mark"),
        ("x;y\n1,200;1\n3,400;2\n", "line 2: '1,200' in column 'x' could be a decimal or thousands"),
        ("x;y\n1.200;1\n3.400;2\n", "could be a decimal or thousands"),
        ("1,2,x\n4,5,6\n7,8,9\n", "line 1 could be names or values"),
    ],
)
def test_a_bad_or_ambiguous_table_is_refused(read, content, cause):
    with pytest.raises(InputError, match=r"table\.csv: ") as refusal:
        read(content)
    assert cause in str(refusal.value)


def test_a_table_in_a_western_encoding(read):
    assert list(read("Größe;Art\n1,5;Käfer\n2;Bär\n".encode("cp1252"))["Art"]) == ["Käfer", "Bär"]


@pytest.mark.parametrize("sound_rows", [1, 9])
def test_a_bad_cost_in_a_pair_table_gets_its_line_and_a_remedy_that_works(tmp_path, sound_rows):
    rows = "".join(f"AC01,AD0{place + 1},1.5\n" for place in range(sound_rows))
    (path := tmp_path / "pairs.csv").write_text(f"first,second,Cost\n{rows}AC02,AC03,high\n")
    with pytest.raises(InputError, match=f"line {sound_rows + 2}: 'high' .* mend it, or remove the line"):
        read_pair_table(path)
