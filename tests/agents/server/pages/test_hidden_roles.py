"""Five phones play a whole game of thin_air, from the host's page to the last camp."""

import json
import re

from playwright.sync_api import expect

from tests.agents.server.pages.phone import LONG
from tests.agents.server.support import HOST

pytestmark = LONG

NAMES = ["Ida", "Osk", "Pell", "Runa", "Tam"]


def secrets_in(messages, name):
    """Whose side or deed these messages tell, whether as data or in words, if they were sent to the seat of `name`."""
    text, found = json.dumps(messages, ensure_ascii=False), set()
    for other in (it for it in NAMES if it != name):
        id = other.lower()
        tells = [
            rf'"{id}": \{{[^{{}}]*"(side|vote)":',
            rf"\b{id}\.(side|vote)\b",
            rf'\{{(?=[^{{}}]*"event": "climb")(?=[^{{}}]*"as": "{id}")',
            rf"{other} is (loyal|a saboteur)|{other}'s side",
        ]
        found |= {other} if re.search("|".join(tells), text) else set()
    return found


def invite(site, phones):
    host = phones(site, f"#{HOST}")
    host.tap("Thin Air", "Set the table", exact=False)
    expect(host.page.get_by_text("Phones cannot open these links.")).to_be_visible()
    host.page.reload()
    links = {}
    for name in NAMES:
        if links:
            host.page.locator("summary", has_text=name).tap()
        expect(host.page.get_by_alt_text(f"QR code of the link for {name}")).to_have_js_property("complete", True)
        links[name] = host.page.get_by_label(f"Link for {name}", exact=True).input_value().split("/")[-1]
        expect(host.page.locator("img.code:visible")).to_have_count(1)
    return links


def mover(seats, wording):
    """Whoever the first phone says is to move."""
    line = seats["Ida"].facts.get_by_text(wording)
    return seats[line.inner_text().split()[0]]


def test_five_phones_play_to_the_end(site, phones):
    links = invite(site, phones)
    seats = {name: phones(site, link) for name, link in links.items()}
    for name, phone in seats.items():
        expect(phone.page.get_by_text(f"You are {name}")).to_be_visible()
        expect(phone.story).to_contain_text("Nobody has stood on the Grey Sister")
    seats["Osk"].tap("Begin")
    sides = {
        name: re.search(r"loyal|saboteur", phone.facts.locator("li", has_text="Your side").inner_text())[0]
        for name, phone in seats.items()
    }
    saboteurs, loyal = ([name for name in NAMES if sides[name] == side] for side in ("saboteur", "loyal"))
    assert (len(saboteurs), len(loyal)) == (2, 3)
    may_know = {name: set(NAMES) - {name} if name in saboteurs else set() for name in NAMES}

    def name_team(team):
        leader = mover(seats, "is to name a team")
        expect(leader.turn).to_have_text("Your move")
        leader.tap("Choose team")
        leader.tick(*team)
        leader.tap("Choose team")

    def all_agree(*skipped):
        for name in (it for it in NAMES if it not in skipped):
            seats[name].tap("Aye")

    def score(text):
        for phone in seats.values():
            expect(phone.facts).to_contain_text(text)

    # The first camp is lost. The leader reloads in the middle of the form, and another's words arrive during it.
    leader = mover(seats, "is to name a team")
    leader.tap("Choose team")
    leader.tick(loyal[0])
    leader.page.reload()
    expect(leader.page.get_by_label(loyal[0], exact=True)).to_be_checked()
    leader.tap("Choose team")
    expect(leader.sheet.locator("fieldset .problem")).to_have_text("Pick 2.")
    leader.tick(saboteurs[0])
    next(it for it in seats.values() if it is not leader).say("Take me!")
    expect(leader.page.locator("#story")).to_contain_text("Take me!")
    expect(leader.page.get_by_label(saboteurs[0], exact=True)).to_be_focused()
    leader.tap("Choose team")
    all_agree()
    seats[saboteurs[0]].tap("Cut the rope")
    expect(seats[loyal[0]].button("Haul the load up")).to_be_visible()
    expect(seats[loyal[0]].button("Cut the rope")).to_have_count(0)
    seats[loyal[0]].tap("Haul the load up")
    score("Pitched 0/3 · Lost 1/3")

    searcher = mover(seats, "is to search a pack")
    name = next(name for name, phone in seats.items() if phone is searcher)
    searched = next(it for it in saboteurs if it != name)
    searcher.tap(searched)
    expect(searcher.facts).to_contain_text(f"You know {searched}'s side: saboteur.")
    may_know[name].add(searched)

    # One phone loses its connection, votes all the same, and catches up.
    name_team(loyal[:2])
    absent = seats["Tam"]
    expect(absent.button("Aye")).to_be_visible()
    all_agree("Tam")
    expect(absent.page.locator("#seats .to-move")).to_have_count(1)
    absent.network.drop()
    expect(absent.alerts).to_contain_text("No connection")
    absent.tap("Aye")
    expect(absent.page.get_by_text("Not sent yet")).to_be_visible()
    seats["Ida"].say("Where is Tam?")
    expect(seats["Ida"].turn).to_have_text("Waiting for Tam")
    absent.network.restore()
    expect(absent.story).to_contain_text("Where is Tam?")
    for name in loyal[:2]:
        seats[name].tap("Haul the load up")
    score("Pitched 1/3")

    # A pause holds the table until whoever paused resumes.
    seats["Pell"].pause()
    expect(seats["Ida"].alerts).to_have_text("Pell paused the game.")
    seats["Pell"].alerts.get_by_role("button", name="Resume").tap()
    seats["Pell"].tap("Yes, resume")
    for phone in seats.values():
        expect(phone.alerts).to_be_empty()

    name_team(loyal)
    all_agree()
    for name in loyal:
        seats[name].tap("Haul the load up")
    score("Pitched 2/3")
    name_team(loyal)
    all_agree()
    for name in loyal[:2]:
        seats[name].tap("Haul the load up")
    expect(seats[loyal[2]].page.locator("#seats .to-move")).to_have_count(1)

    recordings = {name: phone.network.messages() for name, phone in seats.items()}
    assert {name: secrets_in(recordings[name], name) for name in NAMES} == may_know
    for name, phone in seats.items():
        tokens = [link.rpartition(".")[2] for link in links.values()]
        exposed = b"".join(phone.network.received).decode(errors="replace") + "".join(phone.network.request_lines())
        assert not any(token in exposed + phone.page.evaluate("JSON.stringify(localStorage)") for token in tokens)
        assert ("You have been paid to fail." in exposed) == (name in saboteurs)

    # The search notices a leak: a saboteur's traffic at a loyal seat, and every side once the game has shown them.
    assert secrets_in(recordings[loyal[0]] + recordings[saboteurs[0]], loyal[0]) >= set(saboteurs)
    seats[loyal[2]].tap("Haul the load up")
    for name, phone in seats.items():
        expect(phone.story).to_contain_text("The summit is yours.")
        expect(phone.turn).to_have_text("The game is over.")
        assert secrets_in(phone.network.messages(), name) == set(NAMES) - {name}
