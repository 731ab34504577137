"""Two phones play a story that a scripted model tells."""

import json

import pytest
from playwright.sync_api import expect

from lorelaw.agents.host.llm_client import Endpoint
from tests.agents.server.pages.phone import LONG, link
from tests.agents.server.support import eventually, serving
from tests.agents.service.support import event
from tests.agents.support import ScriptedServer, hang, raw, turn

pytestmark = LONG

OWN_SECRETS = {"bram": "sold a copy of the chart", "neve": "sworn to ruin"}


@pytest.fixture
def told(tmp_path):
    with ScriptedServer() as model, serving(tmp_path, endpoint=Endpoint(model.url, "scripted")) as site:
        yield model, site
        model.over.set()


def narrator(handler):
    """Tells each player a story of their own."""
    you = handler.server.material("render")["you"].split()[0]
    text = f"The water drips on {you}. It is cold."
    raw(json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]}).encode())(handler)


def test_two_phones_play_with_a_model(told, phones):
    model, site = told
    model.narrates(*[narrator] * 40)
    table = site.table("sunken_vault", game_master="model", world="tithe_house", opening="low_water")
    bram, neve = (phones(site, link(table, seat)) for seat in ("bram", "neve"))
    for phone, secret in zip((bram, neve), OWN_SECRETS.values(), strict=True):
        expect(phone.story).to_contain_text("Four in the morning")
        expect(phone.facts).to_contain_text(secret)

    # Words that were written with no connection are played once, although the first reply is lost too.
    neve.network.drop()
    neve.say("I swear to bring the verse.")
    expect(neve.page.get_by_text("Not sent yet")).to_be_visible()
    model.settles(turn(event("promise", by="neve", text="Bring the verse", in_minutes=30), minutes=1))
    neve.network.loses_reply_to = b"I swear"
    neve.network.restore()
    expect(neve.page.get_by_text("It is up to you: Promise: Bring the verse")).to_be_visible()
    expect(bram.page.get_by_text("It is up to you")).to_have_count(0)
    neve.tap("Yes, this is my choice")
    for phone, name in ((neve, "Neve"), (bram, "Bram")):
        expect(phone.story.get_by_text(f"The water drips on {name}. It is cold.")).to_have_count(1)
    expect(neve.turn).to_be_empty()
    expect(neve.page.get_by_text("I swear to bring the verse.")).to_have_count(1)
    assert (len(model.requests["settlement"]), neve.network.loses_reply_to) == (1, None)

    # A draft outlasts a reload.
    bram.words.fill("I go down to the hall, to meet my buyer.")
    bram.page.reload()
    expect(bram.words).to_have_value("I go down to the hall, to meet my buyer.")
    model.settles(turn(event("go", by="bram", to="hall"), minutes=2))
    bram.tap("Send")
    expect(bram.story.get_by_text("The water drips on Bram. It is cold.")).to_have_count(2)
    expect(bram.facts).to_contain_text("Weighing Hall ·")
    expect(bram.turn).to_be_empty()

    # A pause gets through from above a sheet, while the model is busy, and the model's turn is dropped.
    model.settles(hang)
    bram.say("I force the door.")
    expect(bram.turn).to_have_text("The game master is thinking…")
    eventually(lambda: len(model.requests["settlement"]) == 3)
    neve.menu("boundary")
    neve.sheet.get_by_role("textbox").fill("No drowning, please.")
    neve.pause()
    expect(bram.alerts).to_have_text("Neve Tarrow paused the game.")
    expect(bram.turn).to_be_empty()
    neve.tick("horror")
    neve.tap("boundary", exact=False)
    expect(bram.facts).to_contain_text("No drowning, please.")
    neve.alerts.get_by_role("button", name="Resume").tap()
    neve.tap("Yes, resume")
    expect(bram.alerts).to_be_empty()

    before = bram.story.inner_text()
    bram.page.reload()
    expect(bram.story).to_have_text(before, use_inner_text=True)
    heard = {"bram": str(bram.network.messages()), "neve": str(neve.network.messages())}
    private = {
        "bram": [OWN_SECRETS["bram"], "meet my buyer", "drips on Bram"],
        "neve": [OWN_SECRETS["neve"], "I swear to bring", "drips on Neve"],
    }
    for owner, texts in private.items():
        assert [[seat for seat in heard if text in heard[seat]] for text in texts] == [[owner]] * 3
