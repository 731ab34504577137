"""One seat's page. Only the first test runs by default."""

import pytest
from playwright.sync_api import Error, expect

from tests.agents.server.pages.phone import LONG, link
from tests.agents.server.support import eventually

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture
def anglers(site):
    """A game of cards that has begun, and its players in the order of play."""
    table = site.table("tall_catch", game_master="nobody")
    table.play("dunn", "begin")
    players = table.ok("gm", "view")["view"]["entities"]["Player"]
    return table, sorted(players, key=lambda it: players[it]["seat"])


def boast(phone):
    phone.tap("Boast")
    for field in phone.sheet.get_by_role("group").all():
        field.get_by_role("radio").first.tap()
    phone.tap("Boast")


def moves_of(table, seat):
    return [event["event"] for entry in table.ok(seat, "log")["entries"] for event in entry.get("did", ())]


def test_a_player_moves_talks_and_pauses(site, phones, anglers):
    table, (first, second, _) = anglers
    phone = phones(site, link(table, first))
    expect(phone.facts).to_contain_text("In your hand")
    boast(phone)
    expect(phone.turn).to_have_text(f"Waiting for {second.title()}")
    table.ok(second, "say", text=MARKUP)
    expect(phone.story).to_contain_text(MARKUP)
    expect(phone.story.locator("img, b")).to_have_count(0)
    with pytest.raises(Error, match="TrustedHTML"):
        phone.story.evaluate("(it, markup) => { it.innerHTML = markup }", MARKUP)
    phone.pause()
    expect(phone.alerts).to_contain_text("You have paused the game.")
    assert table.ok(second, "table")["paused_by"] == [first]


@LONG
def test_a_pause_says_when_it_has_not_got_through_and_outlasts_a_reload(site, phones, anglers):
    table, (first, *_) = anglers
    phone = phones(site, link(table, first))
    phone.tap("Boast")
    phone.network.loses = b"/api/"
    phone.pause()
    expect(phone.alerts).to_contain_text("“Pause” has not got through yet. Tell the others yourself.")
    expect(phone.sheet).to_be_visible()
    phone.page.reload()
    expect(phone.alerts).to_contain_text("“Pause” has not got through yet.")
    assert not table.ok(first, "table")["paused"]
    phone.network.loses = None
    expect(phone.alerts).to_have_text("You have paused the game.Resume")
    expect(phone.sheet).to_contain_text("Boast")


@LONG
def test_a_pause_needs_no_screen_and_waits_for_no_other_request(site, phones, anglers):
    table, (first, *_) = anglers
    phone, held = phones(site, link(table, first)), []
    phone.context.route("**/say", lambda route: held.append(route))
    phone.say("This never arrives.")
    phone.context.route("**/history", lambda route: held.append(route))
    phone.page.reload()
    phone.pause()
    expect(phone.alerts).to_contain_text("You have paused the game.")
    assert table.ok(first, "table")["paused"]
    for route in held[1:]:
        route.abort()


@LONG
def test_a_resume_that_arrives_late_does_not_undo_a_newer_pause(site, phones, anglers):
    table, (first, *_) = anglers
    table.ok(first, "pause")
    phone, held = phones(site, link(table, first)), []
    phone.context.route("**/resume", lambda route: held.append(route))
    phone.alerts.get_by_role("button", name="Resume").tap()
    phone.tap("Yes, resume")
    with phone.page.expect_response("**/pause"):
        phone.pause()
    with phone.page.expect_response("**/pause"):
        held[0].continue_()
    assert [it["data"]["paused"] for it in table.events(first, "table")] == [True, False, True]


@LONG
def test_a_tab_in_the_background_frees_its_connection_and_catches_up(site, phones, anglers):
    table, (first, second, _) = anglers
    phone = phones(site, link(table, first))
    expect(phone.turn).to_have_text("Your move")
    hide = "it => Object.defineProperty(document, 'hidden', {value: it, configurable: true})"
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/stream")):
        phone.page.evaluate(hide, True)
    table.ok(second, "say", text="Are you there?")
    expect(phone.alerts).to_be_empty()
    phone.page.evaluate(hide, False)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.story.get_by_text("Are you there?")).to_have_count(1)


@LONG
def test_a_double_tap_and_a_lost_reply_act_once(site, phones, anglers):
    table, (first, *_) = anglers
    phone = phones(site, link(table, first))
    phone.words.fill("Hello")
    phone.network.loses_reply_to = b"Hello"
    phone.button("Send").dblclick()
    eventually(lambda: phone.network.loses_reply_to is None)
    expect(phone.page.get_by_text("Hello")).to_have_count(1)
    phone.say("Again")
    expect(phone.story).to_contain_text("Again")
    assert [it["data"]["text"] for it in table.events("public", "message")] == ["Hello", "Again"]


@LONG
def test_a_move_that_waited_while_the_game_moved_on_is_asked_again(site, phones):
    table = site.table("thin_air", game_master="nobody")
    table.play("ida", "begin")
    table.play(table.ok("ida", "page")["to_move"][0], "choose_team", team=["ida", "osk"])
    phone = phones(site, link(table, "ida"))
    expect(phone.button("Nay")).to_be_visible()
    phone.network.loses = b"/choose"
    phone.button("Nay").dblclick()
    expect(phone.page.get_by_text("Not sent yet")).to_have_count(1)
    table.play("osk", "vote", choice="aye")
    phone.context.add_init_script("const now = Date.now; Date.now = () => now() + 60_000")
    phone.page.reload()
    phone.network.loses = None
    expect(phone.page.get_by_text("The game has moved on since you chose this.")).to_be_visible()
    assert "vote" not in moves_of(table, "ida")
    phone.tap("Send anyway")
    expect(phone.story).to_contain_text("Vote: nay")
    assert moves_of(table, "ida").count("vote") == 1


@LONG
def test_a_turn_is_taken_back_once_the_others_agree(site, phones, anglers):
    table, (first, second, third) = anglers
    asker, other = (phones(site, link(table, seat)) for seat in (first, second))
    boast(asker)
    expect(other.turn).to_have_text("Your move")
    asker.menu("Take back the last turn")
    asker.tap("Ask to take it back")
    expect(other.page.get_by_text(f"{first.title()} asks to take back the last turn.")).to_be_visible()
    other.tap("Agree")
    expect(asker.page.get_by_text(f"Going back needs the agreement of {third.title()}.")).to_be_visible()
    table.ok(third, "vote", proposal=table.ok(third, "table")["proposal"]["id"], agree=True)
    expect(asker.turn).to_have_text("Your move")
    expect(asker.story.locator(".taken-back").first).to_contain_text("Boast")


@LONG
def test_a_spectator_has_no_hand_and_no_controls(site, phones, anglers):
    table, (first, *_) = anglers
    phone = phones(site, link(table, "public"))
    expect(phone.turn).to_have_text(f"Waiting for {first.title()}")
    expect(phone.page.locator("#dock :is(button, textarea):visible")).to_have_count(0)
    assert "In your hand" not in str(phone.network.messages())


@LONG
def test_a_replaced_link_says_so(site, phones, anglers):
    table, (first, *_) = anglers
    phone = phones(site, link(table, first))
    expect(phone.turn).to_have_text("Your move")
    site.ok(f"{table.path}/tokens", {"seat": first})
    expect(phone.alerts).to_have_text("This link no longer works. Ask the host for a new one.")


@LONG
def test_a_move_by_keyboard_alone(site, phones, anglers):
    table, (first, second, _) = anglers
    phone = phones(site, link(table, first), is_mobile=False, has_touch=False)
    expect(phone.turn).to_have_text("Your move")
    press = phone.page.keyboard.press

    def tab_to(control):
        for _ in range(20):
            press("Tab")
            if control.evaluate("it => it === document.activeElement"):
                return
        pytest.fail("Tab never reaches it")

    tab_to(phone.button("Boast"))
    press("Enter")
    tab_to(phone.page.locator("#pause"))
    press("Escape")
    expect(phone.button("Boast")).to_be_focused()
    expect(phone.button("Boast")).to_be_enabled()
    press("Enter")
    for field in phone.sheet.get_by_role("group").all():
        tab_to(field.get_by_role("radio").first)
        press("Space")
    press("Enter")
    expect(phone.turn).to_have_text(f"Waiting for {second.title()}")
