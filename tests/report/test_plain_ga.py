"""What only the plain GA's report says."""

import io
from dataclasses import replace

from pypdf import PdfReader

from kbopt import load_corpus, optimize
from kbopt.report import pdf


def text_of(result, lang="en"):
    pages = PdfReader(io.BytesIO(pdf.report_pdf(result, lang=lang))).pages
    return " ".join(" ".join(page.extract_text().split()) for page in pages)


def test_the_optimum_replaces_the_bound_if_it_is_proved_in_time(monkeypatch):
    problem = {"corpus": replace(load_corpus("news"), folds=()), "model": "classic", "pins": {"a": "ا"}}
    result, best = optimize(**problem, search="ga", generations=5), optimize(**problem)
    monkeypatch.setattr(pdf, "PROOF_SECONDS", 600)
    text = text_of(result)
    assert f"{result.ratio / best.ratio - 1:.2%} more than the proved optimum, whose ratio is {best.ratio:.4f}" in text
    assert "The mean stays high because 87 of the 100" in text
    assert "ower bound" not in text
    assert "--search auto" in text_of(result, "fa")

    monkeypatch.setattr(pdf, "PROOF_SECONDS", 1e-9)
    text = text_of(optimize(**problem, search="ga", generations=5, elite=0.9))
    assert "The lower bound" in text
    assert "proved optimum" not in text
    assert "stays high" not in text
