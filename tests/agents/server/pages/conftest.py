import shutil

import pytest

from tests.agents.server.pages.phone import Phone
from tests.needs import missing

_FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    """It lasts for one file, since Playwright keeps an event loop running, which other tests could not bear."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    path = found or missing("Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=_FLAGS.split())
        yield launched
        launched.close()


@pytest.fixture
def phones(browser):
    """Makes phones. Afterwards it fails the test if a script threw, or broke the content security policy."""
    made = []

    def phone(site, path, **options):
        made.append(Phone(browser, site, path, **options))
        return made[-1]

    yield phone
    for each in made:
        each.close()
    assert [error for each in made for error in each.errors] == []
