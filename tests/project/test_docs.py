"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("corpus/*.md"), *ROOT.glob("layouts/*/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md"])
def test_the_commands_run(kbopt, page):
    shutil.copytree(ROOT / "corpus", "corpus")
    lines = "".join(blocks(page, "sh")).splitlines()
    assert len(lines) >= 5
    for line in lines:
        program, *arguments = shlex.split(line)
        outcome = kbopt(*arguments)
        assert (program, outcome.status) == ("kbopt", 0), f"{line}\n{outcome.err}"
    assert Path("mine/report.pdf").is_file()


def test_the_persian_guide_leads_to_the_tutor(kbopt):
    for line in blocks("docs/learning.fa.md", "sh")[0].splitlines():
        assert kbopt(*shlex.split(line)[1:]).status == 0
    (page,) = Path().glob("*.html")
    assert page.name in (ROOT / "docs" / "learning.fa.md").read_text("utf-8")


def test_both_readmes_show_the_same_commands():
    assert blocks("README.fa.md", "sh") == blocks("README.md", "sh")


def test_the_python_calls_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "corpus", "corpus")
    (code,), names = blocks("docs/usage.md", "python"), {}
    exec(code, names)
    assert names["result"].proven_optimal
    assert (names["folder"] / "report.pdf").is_file()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    def leads_somewhere(file, heading):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if heading else []
        anchors = [re.sub(r"[^\w\u200c -]", "", each.lower()).replace(" ", "-") for each in headings]
        return heading in anchors if heading else target.exists()

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []
