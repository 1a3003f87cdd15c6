import re

from scripts.generate import ROOT, generated


def test_the_generated_files_are_current():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text("utf-8") != text]

    assert stale == [], "run scripts/generate.py"


def test_every_link_between_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]

    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
