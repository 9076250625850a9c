"""The course's site, built once, and the browsers that read it."""

from contextlib import nullcontext

import pytest
from bs4 import BeautifulSoup

from instructor.tests.site.static import PHONE, SETTLE, serving
from tests.browser.chromium import new_page


@pytest.fixture(scope="session")
def site(whole_site):
    return whole_site[0]


@pytest.fixture(scope="session")
def html(site):
    pages = site.glob("*.html")
    return {path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in pages}


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def visit(request, browser, site, address):
    """A function that opens a page on a phone, and gives a tab with `evaluate` and `screenshot`."""
    in_firefox = request.param == "firefox"
    firefox = in_firefox and request.getfixturevalue("firefox_tab")
    with nullcontext(firefox) if in_firefox else new_page(browser, *PHONE) as tab:

        def open_page(name, from_disk=False):
            url = f"{site.as_uri()}/{name}" if from_disk else address + name
            if in_firefox:
                tab.open(url, *PHONE)
            else:
                tab.goto(url)
            tab.evaluate(SETTLE)
            return tab

        yield open_page
