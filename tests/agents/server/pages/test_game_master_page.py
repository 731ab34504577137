"""A person runs a story from the game master's page."""

from playwright.sync_api import expect

from tests.agents.server.pages.phone import LONG, link

pytestmark = LONG


def add_event(gm, name):
    gm.tap("Add an event")
    gm.page.get_by_role("searchbox").fill(name)
    gm.sheet.locator(".row").first.tap()


def test_a_person_runs_a_story(site, phones):
    table = site.table("harbour_nights", world="lantern_quay", opening="first_pot", character={"name": "Wen"})
    gm, player = (phones(site, link(table, seat)) for seat in ("gm", "you"))
    player.say("I ask Cen to stay.")
    expect(gm.story).to_contain_text("I ask Cen to stay.")
    gm.say("Cen puts the crate down.")
    expect(player.story).to_contain_text("Cen puts the crate down.")

    gm.tap("Saves")
    gm.page.get_by_label("Name for a new save").fill("before")
    gm.tap("Save")
    expect(gm.sheet).to_contain_text("Saved as “before”.")
    gm.tap("Close", "Turn")
    add_event(gm, "propose intimacy")
    gm.tick("Wen", "Cen Haiyue")
    gm.tap("Add to the turn")
    gm.page.reload()
    gm.tap("Turn (1)", "Play the turn")

    # Yes is asked twice, and can be taken back with one tap.
    expect(player.page.get_by_text("It is up to you")).to_be_visible()
    player.tap("Consent", "Yes, this is my choice")
    expect(player.page.get_by_text("You have agreed.")).to_be_visible()
    gm.tap("See as…", "Wen")
    expect(gm.sheet).to_contain_text("You have consented to this scene.")
    player.tap("Withdraw")
    expect(player.page.locator("#asks")).to_be_empty()
    expect(gm.sheet).to_contain_text("The intimate scene has ended.")

    gm.tap("Close", "Undo")
    gm.tap("Take back my last turn", exact=False)
    expect(gm.page.locator(".refused")).to_contain_text("a player's own event")
    gm.tap("Discard", "Saves")
    gm.tap("before", exact=False)
    gm.tap("Ask to return")
    expect(player.page.get_by_text("Game master asks to return to the save “before”.")).to_be_visible()
    player.tap("Agree")
    expect(gm.facts).to_contain_text("Turn 0")
