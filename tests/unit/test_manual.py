"""The manual's links lead somewhere, and its pages are all in the README."""

import re

import pytest

from tests.support.template import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def links_of(page):
    found = re.findall(r'\]\(([^)]+)\)|<img src="([^"]+)"', page.read_text())
    return [link or picture for link, picture in found if "://" not in link]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for link in links_of(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / link for link in links_of(PAGES[0])}
