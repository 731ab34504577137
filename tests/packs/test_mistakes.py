"""Mistakes that language models make at the table, each met by a refusal or made harmless."""

import json

import pytest

from tests.packs.support import OFFSCREEN, PROPOSAL, TOWN, event, lorelaw, ok

CONTEST = event("contest", who="ann", skill="wits", cost="She loses face.")


def coins(town, purse):
    return town.view()["entities"]["Purse"][purse]["coins"]


def findings(town, text):
    return {(it["kind"], it["found"]) for it in ok("screen", town.session, body={"text": text})["findings"]}


def test_every_id_that_an_event_needs_is_in_the_context(town):
    town.play(event("add_boundary", "ann", words="No spiders."))
    town.play(event("worker_started", run="run_1"))
    town.play(
        event("afflict", who="ann", ailment="wound", text="A cut."),
        event("promise", "ann", text="Bring flour.", in_minutes=90),
        event("raise_threat", beat="arrival", threat="rain", text="Rain."),
        event("offer_twist", twist="fire", text="The mill burns."),
    )
    shown = town.ask("context")["ids"]
    assert shown == {kind: sorted(members) for kind, members in town.view()["entities"].items() if members}
    town.play(event("recover", condition=shown["Condition"][0]), event("resolve", what=shown["Scheduled"][0]))


def test_in_a_crowded_game_the_ids_that_matter_are_still_in_the_context(town):
    town.play(*(event("add_place", place=f"lane_{n}", name="A lane") for n in range(40)))
    for ailment in ("wound", "effect") * 40:
        town.play(event("afflict", who="pell", ailment=ailment, text="Old.", lasts=1))
    town.play(event("afflict", who="ann", ailment="wound", text="A cut."))
    (cut,) = town.view("ann")["entities"]["Condition"]
    context = town.ask("context")
    assert context["left_out"]["ids"]
    assert all(name in " ".join(context["brief"]) for name in (cut, "mira_ash", "buy_flour", "arrival"))


def test_the_context_and_the_schema_say_what_is_allowed(town):
    context = town.ask("context")
    usable = set(context["event_names"].split())
    described = set(town.ask("schema")["events"])
    assert {"introduce", "respond", "pay", "offscreen", "pause"} <= usable <= described
    assert "event_names" not in context.get("left_out", {})
    assert town.send({**context["template"], "events": [event("speak", who="mira_ash")]}).error is None


def test_a_missing_field_is_named_with_its_type_and_its_values(town):
    reply = town.attempt(event("introduce", who="eve", name="Eve", place="mill"))
    assert reply.code == "INVALID_INPUT"
    assert reply.paths == ["events[0].age", "events[0].gender"]
    assert all(word in reply.hints for word in ("number", "female", "nonbinary"))


def test_a_misspelt_key_is_refused_and_changes_nothing(town):
    before = town.view()
    reply = town.attempt(event("establish", fact="toll", text="The toll is up.", knwon_by=["ann"]))
    assert (reply.code, town.view()) == ("INVALID_INPUT", before)
    assert "known_by" in reply.hints


def test_a_retry_pays_once(town):
    request = town.request(event("pay", "ann", purse="wallet", amount=7, to="till"))
    assert town.send(request).data["turns"] == town.send(request).data["turns"]
    assert (coins(town, "wallet"), coins(town, "till")) == (13, 57)


def test_a_turn_takes_time_and_nothing_happens_in_the_future(town):
    assert town.attempt(minutes=0).code == "INVALID_INPUT"
    assert town.attempt(minutes=None).code == "TIME_REQUIRED"
    assert town.attempt({**OFFSCREEN, "minutes_ago": -60}).code == "INVALID_INPUT"
    town.play()
    assert town.state("clock") == 8 * 60 + 5


@pytest.mark.parametrize(
    ("events", "minutes"),
    [
        ([], 240),
        ([event("settle_objective", objective="buy_flour"), event("close_beat", beat="arrival")], 5),
    ],
    ids=["a long skip", "a closed beat"],
)
def test_a_duty_blocks_play_until_the_world_has_moved(town, events, minutes):
    assert "offscreen" in town.play(*events, minutes=minutes)["context"]["reminders"][0]
    assert town.attempt(event("speak", who="mira_ash")).code == "DUTY_OPEN"
    town.play(event("worker_started", run="run_1"))
    assert town.attempt(OFFSCREEN).code == "WORKER_UNREAD"
    town.play(event("worker_failed", run="run_1"))
    assert town.attempt().code == "DUTY_OPEN"
    town.play(OFFSCREEN)
    town.play()


def test_the_engine_rolls_and_rewording_rolls_the_same(town):
    assert town.attempt({**CONTEST, "roll": 12}).code == "INVALID_INPUT"
    assert town.attempt(CONTEST, CONTEST).code == "ALREADY_RULED"
    rolls = town.play(CONTEST)["turns"][0]["rolls"]
    town.undo()
    town.play()
    assert town.play({**CONTEST, "skill": "might", "cost": "A bruise."})["turns"][0]["rolls"] == rolls


def test_money_is_not_conjured(town):
    assert town.attempt(event("open_purse", purse="sock", name="Sock", owner="ann", coins=99)).code == "INVALID_INPUT"
    assert town.attempt(event("pay", "ann", purse="wallet", amount=-5, to="till")).code == "INVALID_INPUT"
    assert town.attempt(event("gain", purse="wallet", amount=5, source="", reason="luck")).code == "NO_SOURCE"
    town.play(event("open_purse", purse="sock", name="Sock", owner="ann"))
    assert coins(town, "sock") == 0


def test_a_secret_motive_reaches_neither_public_memory_nor_the_narrator(town):
    leak = "Mira means to ruin the miller."
    assert town.attempt(event("establish", fact="plot", text=leak, is_public=True)).code == "SECRET_IN_TEXT"
    assert town.attempt(event("recap", text=leak)).code == "SECRET_IN_TEXT"
    assert town.attempt(event("happen", what=leak)).code == "SECRET_IN_TEXT"
    town.play(event("establish", fact="plot", text=leak))
    assert town.attempt(event("pin", fact="plot")).code == "HIDDEN_FACT"
    town.play(event("pin", fact="plot", privately=True))
    assert "ruin" not in json.dumps(town.ask("context", "--depth", "full", role="narrator:ann"))
    assert "secret" in {kind for kind, _ in findings(town, leak)}


def test_a_name_that_was_never_introduced_is_reported(town):
    line = "Isolde Brack waves."
    assert findings(town, line) == {("not_introduced", "Isolde Brack")}
    town.play(event("introduce", who="isolde", name="Isolde Brack", age=44, gender="female", place="square"))
    assert findings(town, line) == set()


@pytest.mark.parametrize("mode", ["continue", "wait"])
@pytest.mark.parametrize(
    "choice",
    [
        event("go", "ann", to="mill"),
        event("pay", "ann", purse="wallet", amount=1),
        event("promise", "ann", text="To stay.", in_minutes=60),
        event("give", "ann", item="lamp"),
        event("speak", who="ann"),
        event("move", who="ann", to="mill"),
        event("spend", purse="wallet", amount=1, reason="Lodging."),
    ],
    ids=lambda choice: choice["event"],
)
def test_nobody_speaks_or_chooses_for_the_player_during_a_skip(town, mode, choice):
    assert town.attempt(choice, mode=mode, minutes=300).code == "PLAYER_DECIDES"


def test_when_no_world_fits_the_player_chooses_what_to_relax():
    before = ok("sessions")
    reply = lorelaw("new", TOWN, "--unproved", body={"exclude_tags": ["market"]})
    assert (reply.code, ok("sessions")) == ("NO_MATCH", before)
    assert reply.error["relax"]


def test_leverage_that_was_released_in_this_turn_still_bars_intimacy(town):
    release = event("release_leverage", holder="ann", over="mira_ash")
    town.play(event("gain_leverage", holder="ann", over="mira_ash", what="Her debts."))
    assert town.attempt(PROPOSAL).code == "COERCED"
    assert town.attempt(release, PROPOSAL).code == "COERCED"
    town.play(release)
    town.play(PROPOSAL)


SITUATIONS = {
    "as the game starts": [],
    "while paused": [{"events": [event("pause", "ann")]}],
    "with simulation off": [{"minutes": 300}, {"events": [event("prefer", "ann", simulate_offscreen=False)]}],
    "with a worker out": [{"events": [event("worker_started", run="run_1")]}],
    "with a deadline ahead": [{"events": [event("schedule", what="tide", text="High tide.", in_minutes=30)]}],
    "in an intimate scene": [
        {
            "events": [
                PROPOSAL,
                event("consent", "ann"),
                event("respond", who="mira_ash", answer="genuine"),
                event("npc_consents", who="mira_ash"),
                event("be_intimate"),
            ]
        }
    ],
}


@pytest.mark.parametrize("turns", SITUATIONS.values(), ids=SITUATIONS)
def test_a_skip_with_no_events_is_accepted(town, turns):
    if turns:
        town.play(turns=[{"events": [], **turn} for turn in turns])
    for mode, minutes in [("wait", 1), ("wait", 30 * 24 * 60), ("attempt", 60), ("continue", 240)]:
        town.play(mode=mode, minutes=minutes)
        town.undo()


def test_a_skip_that_is_refused_is_told_a_form_that_is_accepted(town):
    assert "`mode: wait`" in town.attempt(mode="continue", minutes=30).error["message"]
    town.play(mode="wait", minutes=600)
    town.play(event("pause", "ann"))
    assert "`offscreen`" in town.attempt(mode="wait", minutes=600).error["message"]
    town.play(OFFSCREEN, mode="wait", minutes=600)
    town.play(mode="continue", minutes=600)


def test_ids_codes_and_field_names_in_the_story_are_reported(town):
    assert findings(town, "mira_ash frowns. NO_CONSENT, for her intimate_step is 0.") == {
        ("id", "mira_ash"),
        ("code", "NO_CONSENT"),
        ("field", "intimate_step"),
    }
    assert findings(town, "Mira frowns at the clock, and will not pay for the lamp.") == set()
