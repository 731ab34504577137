"""A browser context of a phone's size, with a network of its own. It finds controls as a screen reader would."""

import os
from urllib.parse import urlsplit

import pytest

from tests.agents.server.pages.network import Network

LONG = pytest.mark.skipif(not os.environ.get("LORELAW_BROWSER"), reason="set LORELAW_BROWSER=1 to play in a browser")


def link(table, seat):
    return f"table#{table.id}.{table.tokens[seat]}"


class Phone:
    def __init__(self, browser, site, path, **options):
        self.network = Network(urlsplit(site.url).port)
        self.errors = []
        usual = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True, "locale": "en-GB"}
        self.context = browser.new_context(**{**usual, "reduced_motion": "reduce", **options})
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_violation)
        self.page.on("request", self._note_stray)
        self.page.goto(f"{self.network.url}/{path}")
        self.story = self.page.get_by_role("log")
        self.alerts = self.page.locator("#alerts")
        self.turn = self.page.locator("#turn")
        self.facts = self.page.locator("#glance")
        self.sheet = self.page.get_by_role("dialog")
        self.words = self.page.locator("#words")

    def close(self):
        self.context.close()
        self.network.close()

    def button(self, name, *, exact=True):
        """A button on the sheet if one is open, and otherwise on the page."""
        return self.page.locator("#sheets, main:not([inert])").get_by_role("button", name=name, exact=exact)

    def tap(self, *names, exact=True):
        for name in names:
            self.button(name, exact=exact).tap()

    def tick(self, *names):
        for name in names:
            self.page.get_by_label(name, exact=True).tap()

    def pause(self):
        self.page.locator("#pause").tap()

    def menu(self, name):
        self.page.locator("#menu").tap()
        self.tap(name, exact=False)

    def say(self, text):
        self.words.fill(text)
        self.page.locator("#composer button").tap()

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def _note_stray(self, request):
        if not request.url.startswith((f"{self.network.url}/", "data:")):
            self.errors.append(f"loaded {request.url}")
