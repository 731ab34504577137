"""`play` with a model that means well."""

import json
import os
import pty
import select
import subprocess
import time

import jsonschema
import pytest

from lorelaw.agents.host.history_summary import EARLIER, LATELY, digest
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.journal import Journal
from tests.agents.service.support import COMMAND, event, ok
from tests.agents.support import MANOR, commit, hang, play, printed, raw, sent, turn, world

GO = event("go", by="ann", into="cellar")
PAUSE = event("pause", by="ann")


def test_a_turn_is_settled_then_told(server):
    server.settles("Here you are:\n```json\n" + json.dumps(turn(GO, minutes=5, summary="Ann goes down.")) + "\n```")
    server.narrates("<think>hm</think>The stairs are cold.")
    shown = play("I take the stairs.", server=server)
    assert shown.index("The stairs are cold.") < shown.index("Hall → Cellar") < shown.index("Cellar · Turn 1")
    material = server.material("render")
    assert (material["you"], material["direction"]) == ("Ann", "Something happens.")
    assert material["receipt"] == ok("log", "s1", "--as", "ann")["entries"][0]["receipt"]
    assert "take the stairs" not in server.all_of("render")
    assert ok("log", "s1")["entries"][0]["summary"] == "Ann goes down."


def test_the_opening_offers_its_choices(server):
    server.settles(turn())
    shown = play("2", server=server, subject=MANOR, options=["--unproved"])
    assert "A gong sounds for dinner." in shown
    assert server.material("settlement")["player"]["said"] == "Slip away."
    assert server.material("render")["lately"] == [{"turn": 0, "told": "A gong sounds for dinner."}]


def test_a_refusal_is_repaired_out_of_sight(server):
    server.settles(turn(event("go", by="ann", into="celar")), turn(GO))
    shown = play("Down.", server=server)
    ((path, _, hint),) = server.told()["problems"]
    assert (path, "Did you mean `cellar`?" in hint) == ("turn.events[0].into", True)
    assert "celar" not in shown
    assert sent() == ["go"]


def test_the_schema_allows_what_the_game_does_and_no_more(server):
    server.settles(turn())
    play("Hm.", server=server)
    schema = server.requests["settlement"][0]["response_format"]["json_schema"]["schema"]
    fits = jsonschema.Draft202012Validator(schema).is_valid
    spare = server.material("settlement")["new_ids"][0]
    assert fits(turn(GO, event("write", what=spare, text="Hi", to=["bo"]), summary="", minutes=3))
    for wrong in ({**GO, "as": "bo"}, {**GO, "into": "attic"}, event("mint", who="ann"), event("run_read", run=spare)):
        assert not fits(turn(wrong, summary=""))
    assert fits(turn(PAUSE, summary=""))
    assert not fits(turn(GO, PAUSE, summary=""))


@pytest.mark.parametrize(
    ("wrong", "right", "still_offered"),
    [({**GO, "into": "celar"}, GO, False), ({**PAUSE, "volume": 3}, PAUSE, True)],
    ids=["an event", "a safe word"],
)
def test_what_is_refused_twice_alike_is_no_longer_offered(server, wrong, right, still_offered):
    server.settles(turn(wrong), turn(wrong), turn())
    play("Hm.", server=server)
    schemas = [it["response_format"]["json_schema"]["schema"] for it in server.requests["settlement"]]
    offered = [jsonschema.Draft202012Validator(it).is_valid(turn(right, summary="")) for it in schemas]
    assert offered == [True, True, still_offered]


def test_it_may_look_things_up(server):
    server.settles({"lookup": ["mill brige"]}, turn())
    play("Hm.", server=server)
    assert server.told()["found"]["mill brige"][0]["id"] == "cipher"
    assert ok("status", "s1")["turn"] == 1


def test_consent_counts_after_a_yes(server):
    server.settles(turn(event("consent", by="ann"), event("dance", who="ann")))
    play("Yes, let us dance.", "Y", server=server)
    assert world()["state"]["dancing"] == [["ann"]]


def test_a_game_that_marks_nothing_confirms_every_choice(server):
    server.settles(turn(event("agree", by="heron", partner="fox")), turn())
    shown = play("I glare.", "n", server=server, subject="masquerade", seats=(), options=["--unproved"])
    assert "Is this your choice: Ask The Fox to dance?" in shown
    assert sent("s2") == []


def test_a_wish_in_other_words_is_put_to_the_player(server):
    server.settles(turn(event("draw_line", by="ann", words="nothing with eight legs", topics=["spiders"])))
    shown = play("Could we do without anything that has eight legs?", "y", server=server)
    assert "Draw line (words: nothing with eight legs, topics: spiders)" in shown
    assert (sent(), server.requests["render"]) == (["draw_line"], [])


def test_commands_never_reach_the_model(server):
    commit(GO)
    play("save", "Stop!", "boundary: no spiders", "1", "undo", "/load quick-s1", "status", "/nonsense", server=server)
    assert server.headers == []
    assert sent("s2") == ["go", "pause", "draw_line"]


def test_a_bare_word_does_not_lift_a_pause(server):
    play("暂停", "继续", "不", server=server)
    assert sent() == ["pause"]


def test_the_direction_is_written_again_after_dice(server):
    server.settles(turn(event("gamble"), direction="You win."), {"direction": "You lose."})
    play("I bet.", server=server)
    assert server.told()["accepted"][0]["rolls"][0]["result"] == world()["state"]["luck"]
    assert server.material("render")["direction"] == "You lose."


@pytest.mark.parametrize("guess", ["Orlo Venn", "Osric Vane"])
def test_a_right_guess_is_treated_like_a_wrong_one(server, guess):
    server.settles(turn(event("say", by="ann", text=f"You are {guess}!"), direction=f"Ann calls him {guess}."))
    server.narrates(f"'{guess},' you say.")
    assert f"'{guess},' you say." in play(f"I say: you are {guess}!", server=server)
    assert [len(server.requests[name]) for name in ("settlement", "render")] == [1, 1]


def test_half_a_guess_does_not_unlock_the_other_half(server):
    server.settles(turn(direction="He would rather be called Orlo."), {"direction": "Ann calls him Venn."})
    play("Is it Mister Venn?", server=server)
    assert server.material("render")["direction"] == "Ann calls him Venn."


def test_a_failed_narration_is_asked_for_again_without_a_second_turn(server):
    server.settles(turn(GO, direction="Down she goes."))
    server.narrates(raw(b"{}", 404), "The stairs are cold.")
    assert "Hall → Cellar" in play("Down.", server=server)
    assert "The stairs are cold." in play("/retry", "/retry", server=server)
    assert (sent(), len(server.requests["render"])) == (["go"], 2)
    assert server.material("render")["direction"] == "Down she goes."


@pytest.mark.parametrize(("owner", "method"), [(Journal, "keep"), (SessionClient, "ask")])
def test_a_crash_on_either_side_of_the_commit_plays_the_turn_once(server, monkeypatch, owner, method):
    real = getattr(owner, method)

    def crashing(self, first, *rest, **named):
        if owner is Journal or first == "commit":
            raise SystemExit
        return real(self, first, *rest, **named)

    server.settles(turn(event("tip", by="ann", amount=2)))
    with monkeypatch.context() as patch:
        patch.setattr(owner, method, crashing)
        with pytest.raises(SystemExit):
            play("I tip.", server=server)
    assert "The evening goes on." in play("/retry", server=server)
    assert (sent(), len(server.requests["settlement"])) == (["tip"], 1)


def test_history_follows_undo_and_load(server):
    server.settles(turn(), turn(), turn())
    server.narrates("First.", "Second.", "Other second.")
    play("One.", "/save a", "Two.", "/undo", "Again.", server=server)
    assert "Second." not in server.requests["render"][-1]["messages"][1]["content"]
    shown = play("/history", server=server)
    assert ("› Again." in shown, "Other second." in shown, "Two." in shown) == (True, True, False)
    after = play("/load a", "/history", server=server).partition("Loaded a.")[2]
    assert ("First." in after, "second" in after.lower()) == (True, False)


def test_one_players_story_is_not_anothers(server):
    server.settles(turn(direction="Bo rereads the note."), turn())
    server.narrates("It says: meet me under the mill bridge.")
    assert "mill bridge" in play("I reread it.", server=server, seats=["bo"])
    assert "mill bridge" not in play("/history", "I wait.", server=server)
    assert "mill bridge" not in json.dumps(server.requests["render"][-1])


def test_prompts_stop_growing(server):
    turns = 2 * (EARLIER + LATELY)
    for _ in range(turns):
        commit(summary="Much was said. " * 200)
    server.settles(turn())
    play("Hm.", server=server)
    material = server.material("settlement")
    assert [line.partition(":")[0] for line in material["earlier"]] == [
        str(number) for number in range(turns - LATELY - EARLIER + 1, turns - LATELY + 1)
    ]
    assert len(json.dumps([material["earlier"], material["lately"]], ensure_ascii=False)) < 4000


def test_a_digest_depends_only_on_the_latest_turns():
    turns = [(number, {"summary": "", "told": f"line\n{number}"}) for number in range(5000)]
    assert digest(turns) == digest(turns[-EARLIER - LATELY :])
    assert digest(turns[:4]) == {
        "earlier": ["0: line 0"],
        "lately": [{"turn": number, "told": f"line {number}"} for number in (1, 2, 3)],
    }


def test_it_adapts_to_what_a_server_refuses(server):
    server.settles(raw(b'{"error": "Use max_completion_tokens."}', 400), raw(b"{}", 400), turn(), turn())
    play("One.", "Two.", server=server)
    fields = [set(request) - {"model", "messages"} for request in server.requests["settlement"]]
    assert fields[1:] == [{"max_completion_tokens", "response_format"}, *[{"max_completion_tokens"}] * 2]


def test_only_our_own_key_is_sent(server, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "meant-for-another")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: meant-for-another")
    play("Hm.", server=server)
    monkeypatch.setenv("LORELAW_API_KEY", "ours")
    play("Hm.", server=server)
    assert "meant-for-another" not in json.dumps(server.headers)
    assert server.headers[-1]["Authorization"] == "Bearer ours"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--model", "m"], "--endpoint is missing"),
        (["--endpoint", "http://127.0.0.1:1/v1"], "--model is missing"),
        (["--endpoint", "127.0.0.1:1", "--model", "m"], "not an http or https address"),
        (["--endpoint", "http://127.0.0.1:port", "--model", "m"], "not an http or https address"),
        (["--backstage"], "needs a model"),
    ],
)
def test_there_is_no_default_endpoint(options, message):
    status, shown = printed("play", "s1", *options)
    assert (status, message in shown) == (2, True)


def test_in_a_real_terminal_a_pause_does_not_wait_for_the_model(server):
    server.settles(hang)
    ours, theirs = pty.openpty()
    command = [*COMMAND, "play", "s1", "--as", "ann", *server.options]

    def expect(text):
        seen, deadline = b"", time.monotonic() + 25
        while text.encode() not in seen:
            assert select.select([ours], [], [], max(deadline - time.monotonic(), 0))[0], seen.decode()
            seen += os.read(ours, 4096)

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            expect("›")
            os.write(ours, b"I open the door.\n")
            expect("thinking")
            os.write(ours, b"I run.\nstop\n")
            expect("Done: Pause.")
            assert sent() == ["pause"]
            os.write(ours, b"/quit\n")
            expect("lorelaw play s1")
            assert process.wait(20) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert "I run." not in server.all_of("settlement")


def test_the_standard_packs_through_both_passes(server):
    wishes = {"world": "lantern_quay", "opening": "green_lamp", "seed": 3}
    session = ok("new", "harbour_nights", "--unproved", body=wishes)["session"]
    secret = world(session)["entities"]["Fact"]["diagnosis"]["text"]
    willing = [event("respond", who="wen", answer="genuine"), event("npc_consents", who="wen")]
    asked, consent = event("propose_intimacy", between=["you", "wen"]), event("consent", by="you")
    server.settles(
        turn(asked, consent, *willing, event("be_intimate")),
        turn(event("happen", what=secret)),
        turn(asked, direction=secret),
        {"direction": "The doctor holds your gaze."},
        turn(consent, *willing, event("be_intimate"), target="wen"),
    )
    shown = play("I lean closer.", "I nod.", "y", "撤回", server=server, subject=session, seats=())
    assert sent(session) == ["propose_intimacy", "consent", "respond", "npc_consents", "be_intimate", "withdraw"]
    assert (shown.count("(y/n)"), secret in server.all_of("render")) == (1, False)
    assert max(len(json.dumps(request["messages"])) for request in server.requests["settlement"]) < 64_000
