"""How the pages draw and name things."""

import shutil

import pytest
from pypdf import PdfReader

from kbopt import load_model, write_report
from kbopt.report import typesetting
from kbopt.report.facts import script


@pytest.mark.parametrize(("typed", "seen"), [")(", "][", "}{", "><", "»«"])
def test_a_bracket_faces_as_in_persian_text(tmp_path, typed, seen):
    shutil.copy(typesetting._TEMPLATES / "style.typ", tmp_path)

    def drawn(body):
        page = '#import "style.typ": *\n#show: base\n#set page(width: 1cm, height: 1cm, margin: 2mm)\n'
        (tmp_path / "symbol.typ").write_text(page + body, "utf-8")
        return typesetting.typeset(str(tmp_path / "symbol.typ"), {"script": script(load_model())}, "png")

    left_to_right = {char: drawn(f'#box(text(lang: "fa", dir: ltr, "{char}"))') for char in (typed, seen)}
    assert drawn(f'#symbol("{typed}")') == left_to_right[seen] != left_to_right[typed]


def test_the_report_uses_the_pages_words(tmp_path):
    write_report("bita", tmp_path / "report.pdf")
    answer, why, _, sheet = (" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "report.pdf").pages)
    assert "key effort" in why
    assert "ergonomic" not in why
    assert "ZWNJ is the half-space" in answer
    assert [page.count("Brackets face as they do in Persian text") for page in (answer, sheet)] == [1, 1]
