import pytest
from pypdf import PdfReader

from kbopt import write_report


@pytest.fixture
def printed(tmp_path):
    """The text of each page."""

    def pages(subject, lang="en", count=5, **options):
        write_report(subject, tmp_path / "report.pdf", lang=lang, force=True, **options)
        found = PdfReader(tmp_path / "report.pdf").pages
        assert len(found) == count
        return [" ".join(page.extract_text().split()) for page in found]

    return pages
