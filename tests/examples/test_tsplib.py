import gzip
from pathlib import Path

import numpy as np
import pytest

from kbopt.errors import InputError
from kbopt.examples.common.tsplib import read_tsplib

MAP = """NAME: four
TYPE: TSP
DIMENSION: 4
EDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION
1 0 0
2 30 0
3 30 40
4 1 1
EOF
"""
MAP_DISTANCES = [[0, 30, 50, 1], [30, 0, 40, 29], [50, 40, 0, 49], [1, 29, 49, 0]]


def matrix(form, weights):
    return f"DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}\nEDGE_WEIGHT_SECTION\n{weights}\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "map.tsp").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tsplib(path)

    return read


@pytest.mark.parametrize(
    ("kind", "from_first"),
    [("EUC_2D", [0, 30, 50, 1]), ("CEIL_2D", [0, 30, 50, 2]), ("ATT", [0, 10, 16, 1])],
)
def test_each_kind_rounds_its_own_way(read, kind, from_first):
    assert read(MAP.replace("EUC_2D", kind)).distances[0].tolist() == from_first


def test_a_half_rounds_up(read):
    assert read(MAP.replace("4 1 1", "4 0 2.5")).distances[0, 3] == 3


def test_geo_reads_degrees_and_minutes(read):
    cities = read("DIMENSION: 3\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n2 0 1.30\n3 -0.30 0")
    assert cities.distances[0].tolist() == [0, 167, 56]  # A degree is 111.32 km.


@pytest.mark.parametrize(
    ("forms", "weights"),
    [
        ("FULL_MATRIX", "9999 1 2 3\n1 9999 4 5\n2 4 9999 6\n3 5 6 9999"),
        ("UPPER_ROW LOWER_COL", "1 2 3 4\n5 6"),
        ("LOWER_ROW UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ],
)
def test_matrix_formats(read, forms, weights):
    for form in forms.split():
        assert read(matrix(form, weights)).distances.tolist() == [
            [0, 1, 2, 3],
            [1, 0, 4, 5],
            [2, 4, 0, 6],
            [3, 5, 6, 0],
        ]


@pytest.mark.parametrize(
    "content",
    [
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.replace("\n", "\r"),
        MAP.encode("utf-16"),
        ("COMMENT: Grötschel\nCOMMENT: again\n" + MAP).encode("latin-1"),
        MAP.lower(),
        MAP.replace(": ", " : ").replace("SECTION", "SECTION :").replace("\n", " \n\n "),
        MAP.replace(" ", "\t"),
        MAP.replace("TSP", "TSP (a remark)").replace("30", "3.0e+01"),
        MAP.replace("\nEOF\n", ""),
        MAP.replace("1 0 0\n2 30 0", "2 30 0\n1 0 0"),
        "My map\n" + MAP + "Saved on Monday\n",
    ],
)
def test_files_as_people_save_them(read, content):
    assert read(content).distances.tolist() == MAP_DISTANCES


def test_cities_keep_the_files_numbers(read):
    assert read(MAP.replace("4 1 1", "0 1 1")).numbered(np.array([3, 2, 1, 0])) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a TSPLIB file"),
        ("x,y\n1,2\n", "not a TSPLIB file"),
        (gzip.compress(MAP.encode(), mtime=0), "unpacked"),
        (MAP.replace("TSP", "ATSP"), "TYPE ATSP is not supported"),
        (MAP.replace("EUC_2D", "EUC_3D"), "EUC_3D is not supported"),
        (MAP.replace("EDGE_WEIGHT_TYPE: EUC_2D\n", ""), "no EDGE_WEIGHT_TYPE"),
        (MAP.replace("NODE_COORD_SECTION\n", ""), "no NODE_COORD_SECTION"),
        (MAP.replace(": 4", ": four"), "no valid DIMENSION"),
        (MAP.replace(": 4", ": 2"), "3 to 2,000 cities"),
        (MAP.replace(": 4", ": 85900"), "3 to 2,000 cities"),
        (MAP.replace(": 4", ": 5"), "has 4 cities"),
        (MAP.replace(": 4", ": 3"), "has 4 cities"),
        (MAP.replace("4 1 1", "4 1"), "line 9: not a city"),
        (MAP.replace("4 1 1", "3 1 1"), "line 9: a second city 3"),
        (MAP.replace("4 1 1", "4 1,5 1"), "line 9: '1,5' is not a number"),
        (MAP.replace("4 1 1", "4 nan 1"), "line 9: 'nan'"),
        (MAP.replace("4 1 1", "4 1e300 1"), "line 9: '1e300'"),
        (MAP.replace("30", "0.3").replace("40", "0.2"), "scale the map up"),
        (MAP.replace("EUC_2D", "GEO").replace("2 30", "2 120"), "latitude, then longitude"),
        (MAP.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), "FIXED_EDGES_SECTION is not supported"),
        (MAP.replace("EOF", "EDGE_WEIGHT_SECTION\n1 2"), "both EUC_2D and"),
        (MAP + MAP, "one problem to a file"),
        (matrix("UPPER_ROW", "1 2 3"), "takes 6 distances, not 3"),
        (matrix("UPPER_ROW", "1 2 3 4 5 -6"), "city 3 to city 4 is negative"),
        (matrix("UPPER_ROW", "1 2.5 3 4 5 6"), "has a fraction"),
        (matrix("FULL_MATRIX", " ".join(map(str, range(16)))), "differs from the way back"),
    ],
)
def test_a_bad_file_is_refused(read, content, message):
    with pytest.raises(InputError, match=f"map.tsp: .*{message}"):
        read(content)


def test_a_missing_file_is_refused():
    with pytest.raises(InputError, match="cannot be read"):
        read_tsplib(Path("absent.tsp"))
