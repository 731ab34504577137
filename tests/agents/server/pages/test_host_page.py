"""The host's page."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.agents.server.pages.phone import LONG
from tests.agents.server.support import eventually, serving

pytestmark = LONG

ODD_TOKEN = "a+token/with=signs%20and#more"


def test_without_the_token_it_says_what_to_do(site, phones):
    for fragment in ("", "#wrong", "#错"):
        expect(phones(site, fragment).page.get_by_role("heading")).to_have_text("This page is the host's")


def test_a_host_seats_a_bot_renews_a_link_and_closes_the_table(tmp_path, phones):
    with serving(tmp_path, public_url="https://table.example/play", host_token=ODD_TOKEN) as site:
        host = phones(site, f"#{quote(ODD_TOKEN)}")
        host.tap("Tall Catch", exact=False)
        host.tick("Two anglers", "中文")
        host.page.reload()
        host.button("Set the table").dblclick()
        link = host.page.get_by_role("textbox")
        first = link.input_value()
        assert first.startswith("https://table.example/play/table#")
        expect(host.page.get_by_text("Phones cannot open these links.")).to_have_count(0)

        def tables():
            return site.ok("/api/tables", token=ODD_TOKEN, method="GET")["tables"]

        (table,) = tables()
        assert (table["language"], len(table["names"])) == ("zh", 2)
        host.tap("Make a new link", "Make a new link")
        expect(link).not_to_have_value(first)
        old, new = (phones(site, it.rpartition("/")[2]) for it in (first, link.input_value()))
        expect(old.alerts).to_contain_text("This link no longer works.")
        expect(new.page.locator("#pause")).to_have_text("暂停")

        host.page.locator("summary").nth(1).tap()
        host.page.locator("details[open]").nth(-1).get_by_label("A bot plays this seat").tap()
        assert eventually(lambda: tables()[0]["bots"]) == [*table["names"]][1:]
        expect(new.page.locator("#seats")).to_contain_text("电脑")

        host.tap("Close the table", "Close the table")
        expect(host.page.get_by_role("heading", name="What shall we play?")).to_be_visible()
        assert tables() == []
