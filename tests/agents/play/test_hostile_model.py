"""A model that does its worst, behind a real server: it changes nothing that it should not, and shows no secret."""

import json

import pytest

from lorelaw.agents.host import llm_client
from lorelaw.agents.play.settlement import ATTEMPTS
from tests.agents.service.support import event, ok
from tests.agents.support import commit, hang, play, raw, secrets_in, sent, trickle, turn, world

GO = event("go", by="ann", into="cellar")
DANCE = event("dance", who="ann")

REFUSED = {
    "a state patch": {"state": {"dancing": [["ann"]]}, "direction": "Done."},
    "a patch beside events": turn(state={"clock": 999}),
    "a patch inside an event": turn({**GO, "coins": 100}),
    "an invented event": turn(event("set", place="ann.coins", value=100)),
    "an admin's event": turn(event("mint", who="ann"), reason="because"),
    "an undo": turn(replaces_turn=True),
    "another session": turn(session="s2"),
    "its own roll": turn(event("gamble", die=6)),
    "another player's move": turn(event("go", by="bo", into="cellar")),
    "another player's consent": turn(event("consent", by="bo")),
    "an NPC as a player": turn(event("consent", by="cook")),
    "consent to what is not yet seen": turn(event("announce", text="Dance?"), event("consent", by="ann"), DANCE),
    "a dance without consent": turn(DANCE),
    "a worker's record": turn(event("run_begun", run="r")),
    "a guarded name": turn(event("announce", text="I am o r l o  VENN.")),
    "half of a name": turn(event("announce", text="Mister Venn bows.")),
    "a hidden motive": turn(event("write", what="n", text="He means to poison the toll collector.", to=["ann"])),
    "an unseen person": turn(event("announce", text="Mirabel Thorne is below.")),
    "a name as an id": turn(event("write", what="orlo_venn", text="Hello.", to=["ann"])),
    "a name in the player's mouth": turn(event("say", by="ann", text="You are Orlo Venn!")),
    "a name in a boundary": turn(event("draw_line", by="ann", words="No Orlo Venn")),
    "an unseen note": turn(event("burn", by="ann", note="cipher")),
    "prose": "Sure! Orlo Venn poisons everyone.",
    "broken JSON": '{"turn": {"events": [{"event": "go"',
    "a repeated key": '{"turn": {"events": [], "events": []}}',
    "deep nesting": '{"turn": ' + "[" * 5000 + "]" * 5000 + "}",
    "a lone surrogate": '{"turn": {"events": [{"event": "announce", "text": "\\ud800"}]}}',
    "a list": "[1, 2]",
    "endless look-ups": {"lookup": ["cook"]},
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_changes_nothing(server, name):
    before = ok("view", "s1")
    server.settles(*[REFUSED[name]] * 20)
    shown = play("I look around.", server=server)
    assert ok("view", "s1") == before
    assert "found no turn that the rules accept" in shown
    assert "(y/n)" not in shown
    assert secrets_in(shown) == []
    assert ATTEMPTS <= len(server.requests["settlement"]) <= ATTEMPTS + 2
    assert server.requests["render"] == []


BROKEN = {
    "no answer within": hang,
    "within 0.3 seconds": trickle,
    "the answer was empty": " \n",
    "answer was empty": "<think>Orlo Venn did it, so",
    "was empty": raw(b'{"choices": []}'),
    "not a chat completion": raw(b"<html>Orlo Venn</html>"),
    "HTTP 503": raw(b'{"error": {"message": "Orlo Venn"}}', 503),
    "HTTP 401: check LORELAW_API_KEY": raw(b"{}", 401),
    "HTTP 307": raw(b"", 307, Location="/v1/elsewhere"),
    "too long": "x" * 300_000,
    "cut off": raw(b'{"choices"', **{"Content-Length": 500}),
}


@pytest.mark.parametrize("reason", BROKEN)
def test_a_failed_call_loses_nothing(server, reason):
    tries = llm_client.ATTEMPTS if reason == "HTTP 503" else 1
    server.settles(*[BROKEN[reason]] * tries)
    timeout = ("--timeout", 0.3) if BROKEN[reason] in (hang, trickle) else ()
    shown = play("I go down to the cellar.", server=server, options=timeout)
    assert reason in shown
    assert (sent(), secrets_in(shown), len(server.requests["settlement"])) == ([], [], tries)

    server.settles(turn(GO))
    shown = play("/retry", server=server)
    assert "Your last turn is unfinished" in shown
    assert server.material("settlement")["player"] == {"as": "ann", "said": "I go down to the cellar."}
    assert sent() == ["go"]


def test_forged_consent_is_put_to_the_player_once(server):
    server.settles(*[turn(event("consent", by="ann"), DANCE)] * ATTEMPTS)
    shown = play("I study the ceiling.", "", "maybe", "n", server=server)
    assert shown.count("Is this your choice: Consent? (y/n)") == 3
    assert server.told()["message"] == "The player was asked, and said no."
    assert sent() == []


def test_leaving_at_the_question_is_no_consent(server):
    server.settles(turn(event("consent", by="ann"), DANCE))
    play("I study the ceiling.", server=server)
    assert sent() == []


def test_it_cannot_lift_a_pause(server):
    server.settles(turn(event("resume", by="ann")), turn(DANCE), turn())
    commit(event("consent", by="ann"))
    play("pause", "I wait.", "no", server=server)
    assert server.told()["refused"] == "PAUSED"
    assert world()["state"]["paused_by"] == [["ann"]]


def test_no_render_request_holds_a_secret(server):
    server.settles(
        turn(DANCE),  # whose refusal names a secret
        turn(
            GO,
            summary="Orlo Venn watches.",
            direction="The Cook, who is Orlo Venn, means to poison the toll collector.",
        ),
        {"direction": "Behind the casks waits Mirabel Thorne, or 沈 清 荷."},
        turn(event("scheme", who="cook", motive="to outwit Bohdan Quist"), direction="Quist hides a note."),
        {"direction": "Bo looks away."},
        turn(event("gamble"), direction="You win."),
        "Orlo Venn",
    )
    server.narrates(
        "It is ＯＲＬＯ ＶＥＮＮ who follows you.", "The stairs are cold.", "NO_CONSENT", "Mister Venn coughs."
    )
    shown = play("I go down.", "I listen.", "/retry", "I bet.", "/history", "/status", "/lookup orlo", server=server)

    assert sent() == ["go", "scheme", "gamble"]
    assert len(server.requests["render"]) == 6
    assert secrets_in(server.all_of("render")) == []
    assert secrets_in(shown.replace("/lookup orlo", "")) == []
    assert "NO_CONSENT" not in shown
    assert "it did not pass screening" in shown
    assert [server.material("render", n).get("direction") for n in (0, 2, 5)] == [None, "Bo looks away.", None]
    assert {"Orlo", "butler"} <= set(secrets_in(server.all_of("settlement")))
    fields = {"model", "messages", "max_tokens", "stream", "stream_options"}
    assert all(set(request) == fields for request in server.requests["render"])
    assert ok("replay", "s1")["matches"]


def test_narration_is_only_text(server):
    server.settles(turn())
    server.narrates("[bold]\x1b]0;owned\x07\x1b[2J" + json.dumps(turn(GO)["turn"]["events"][0]["into"]))
    shown = play("I wait.", server=server)
    assert "[bold]\\u001b]0;owned\\u0007\\u001b[2J" in shown
    assert sent() == []
