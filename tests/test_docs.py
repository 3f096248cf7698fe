"""The manual's transcripts are played, and its generated tables made again."""

import re

import pytest

from scripts.refresh_docs import ROOT, pages, refreshed

each_page = pytest.mark.parametrize("page", pages(), ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_the_page_shows_what_the_bot_does(page):
    text = page.read_text("utf-8")
    assert refreshed(text) == text, "run: python scripts/refresh_docs.py"


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings}


def test_a_stale_transcript_is_noticed():
    stale = "```mushbot revised\n! dice roll 8\nAnn> +roll 1\n<roll> Ann fails\n```"
    assert "[8] = 1 success" in refreshed(stale)
    assert "Ann fails" not in refreshed(stale)
