"""What a notebook shows."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from kbopt import compare, load_layout, optimize
from kbopt.keyboard.layout import Level, Place

SVG = "{http://www.w3.org/2000/svg}"
NAME = "<script>alert(1)</script> $x$ & من"


@pytest.fixture(scope="module")
def result():
    return optimize("talk", "classic", search="ga", generations=20, name=NAME)


def keys_of(thing):
    """Each drawn key's QWERTY cap, to its left edge, its shade, and its Shift and plain characters."""
    groups = ElementTree.fromstring(thing._repr_html_()).iter(f"{SVG}g")
    return {
        cap.text: (
            float(key.get("transform")[10:].split()[0]),
            float(shade.get("fill-opacity")),
            shift.text,
            plain.text,
        )
        for key in groups
        for _, shade, cap, shift, plain in [key]
    }


def test_a_layout_draws_its_keys_unmirrored():
    keys = keys_of(load_layout("standard"))
    assert (keys["A"][3], keys["C"][2:], keys["Space"][2]) == ("ش", ("ژ", "ز"), "ZWNJ")
    assert keys["A"][0] < keys["S"][0] < keys["L"][0]


def test_a_layout_gets_a_board_with_its_keys_or_names_those_left_out():
    standard = load_layout("standard")
    wider = replace(
        standard, chars={**standard.chars, Place("LSGT", Level.PLAIN): "<", Place("THUMB9", Level.PLAIN): "x"}
    )
    assert keys_of(wider)["LSGT"][3] == "<"
    assert "not drawn: THUMB9" in wider._repr_html_()


def test_a_result_shades_its_busiest_key_darkest(result):
    assert max(keys_of(result).values(), key=lambda key: key[1])[3] == "ا"


def test_names_stay_text_and_reprs_short(result):
    for thing in (result, result.layout, compare(result, "bita")):
        page = ElementTree.fromstring(thing._repr_html_())
        assert NAME in "".join(page.itertext())
        assert not list(page.iter("script"))
        assert len(repr(thing)) < 200
    assert f"{result.ratio:.4f} on 'talk' under 'classic', not proved" in repr(result)


def test_a_result_brings_its_text_and_model_to_a_comparison(result):
    comparison = compare("bita", result)
    assert (list(comparison.layouts), comparison.layouts[NAME].ratio) == (["standard", "bita", NAME], result.ratio)
    assert compare(result, corpus="news", model="full").fields() == compare(result.layout, corpus="news").fields()


def test_the_curves(result):
    curves = result.curves()
    assert (list(curves), len(curves)) == (["mean", "elite", "best"], 21)
    assert curves["best"].iloc[-1] == pytest.approx(result.ratio)
    *lines, bound = result.plot(Figure().subplots()).lines
    assert [list(line.get_ydata()) for line in lines] == [list(curves[name]) for name in curves]
    assert bound.get_ydata()[0] == result.bound_ratio
