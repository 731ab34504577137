"""What each role may send and see."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorelaw import LorelawError, Service, compile_game
from lorelaw.agents.service.registry import COMMANDS
from tests.agents.service.support import INN, Table, event, lorelaw, ok

PAY = event("pay", who="cook", amount=3)
GO = event("go", "ann", into="cellar")
REPAIR = event("mask_again", who="cook")
ROLES = ["host", "gm", "admin", "player:ann", "player:bo", "narrator:ann"]
OWN = ["view", "log", "context", "status", "lookup", "recall", "recap", "guide"]
NARROWER = {
    "host": {"host", "gm", "player:ann", "player:bo", "narrator:ann"},
    "gm": {"gm", "narrator:ann"},
    "admin": {"admin", "narrator:ann"},
    "player:ann": {"player:ann", "narrator:ann"},
    "player:bo": {"player:bo"},
    "narrator:ann": {"narrator:ann"},
}


@pytest.mark.parametrize(
    ("sent", "senders"), [(PAY, {"host", "gm"}), (GO, {"host", "player:ann"}), (REPAIR, {"admin"})]
)
def test_who_may_send_what(table, sent, senders):
    codes = {role: table.attempt(sent, role=role, reason="A slip.").code for role in ROLES}
    assert codes == {role: None if role in senders else "FORBIDDEN" for role in ROLES}


def test_the_flag_can_only_narrow_the_variable(table, monkeypatch):
    for bound, asked in itertools.product(ROLES, ROLES):
        monkeypatch.setenv("LORELAW_ROLE", bound)
        assert lorelaw("view", table.session, role=asked).code == (None if asked in NARROWER[bound] else "FORBIDDEN")
    monkeypatch.setenv("LORELAW_ROLE", "player:ann")
    assert table.attempt(PAY).code == table.attempt(PAY, role="host").code == "FORBIDDEN"
    with pytest.raises(LorelawError, match="may not act as gm"):
        Service(role="gm")
    with Service() as service, pytest.raises(LorelawError, match="may not act as host"):
        service.acting_as("host")


@pytest.mark.parametrize("role", ["", "root", "player", "player:", "player:gm", "narrator:public", "gm:ann", "Host"])
def test_a_mistyped_role_is_not_the_host(table, role):
    assert lorelaw("view", table.session, f"--role={role}").code == "INVALID_INPUT"


@pytest.mark.parametrize("role", ["player:ann", "narrator:ann"])
def test_players_and_narrators_have_seven_commands_for_themselves(table, role):
    for command in COMMANDS.keys() - {*OWN, "commit", "worlds", "doctor"}:
        body = {"subject" if command == "schema" else "session": table.session}
        assert lorelaw(command, body=body, role=role).code == "FORBIDDEN", command
    for command in ("worlds", "guide", "schema"):
        assert lorelaw(command, INN, role=role).code == "FORBIDDEN"
    for command in OWN:
        words = [table.session, *(["Cook"] if command == "recall" else [])]
        assert "Orlo" not in json.dumps(ok(command, *words, role=role))
        for other in ("gm", "bo", "spy", "nobody") if command != "guide" else ():
            assert lorelaw(command, *words, "--as", other, role=role).code == "FORBIDDEN"


@pytest.mark.parametrize(
    "fields",
    [
        {"events": [GO, GO]},
        {"events": []},
        {"turns": [{"events": [GO]}] * 2},
        {"events": [GO], "minutes": 600},
        {"events": [GO], "replaces_turn": True},
    ],
)
def test_a_player_sends_one_event_and_nothing_else(table, fields):
    table.play()
    assert table.attempt(role="player:ann", **fields).code == "FORBIDDEN"


def test_a_players_turn_takes_the_hooks_defaults(table):
    table.play(event("go", into="cellar"), role="player:ann")
    assert (table.state("clock"), table.person("ann")["place"]) == (1, "cellar")


def test_only_a_players_character_acts(table):
    assert table.attempt(event("pray")).paths == ["events[0].as"]
    assert table.attempt(event("pray", "cook")).code == "FORBIDDEN"
    there, absent = (table.attempt(event("pray"), role=f"player:{who}").error for who in ("spy", "nobody"))
    assert there == absent


def test_a_repair_needs_a_reason_which_is_logged_and_runs_no_hooks(table):
    assert table.attempt(REPAIR, role="admin").paths == ["reason"]
    assert table.attempt(role="admin", reason="Idle.").code == "FORBIDDEN"
    table.play(REPAIR, role="admin", reason="Unmasked by mistake.")
    assert table.ask("log")["entries"][0]["reason"] == "Unmasked by mistake."
    assert table.state("clock") == 0


def test_a_player_is_told_only_the_code_of_a_hooks_refusal(table):
    table.play(event("ring_curfew"), minutes=555)
    assert "555" in table.attempt().text
    reply = table.attempt(event("pray"), role="player:ann")
    assert reply.code == "CURFEW"
    assert "555" not in reply.text


PEEK = """game peek version "1"
viewer P  public kind P {}
kind Clue visible if self.found { found: Bool = false  public text: Text = "" }
public state luck: Int = 0
on turn_start {
  let die = roll 1000..9999
  luck = die
  uncover Clue
  for c in Clue { c.found = not c.found }
}
event study(c: Clue) by player { require c.text == "" else KNOWN "It says {c.text}." }
event boast() by player { require luck < 0 else MODEST "Your luck is {luck}." }
event beg() by player { require luck == 0 else LUCKY "Your luck is {luck}." }
"""


def test_a_refusal_shows_a_player_nothing_of_the_turn_that_did_not_happen(tmp_path):
    (rules := tmp_path / "peek.law").write_text(PEEK)
    clues = {"butler": {"text": "poison"}, "stain": {"found": True}}
    table = Table.new(rules, world={"entities": {"P": {"ann": {}}, "Clue": clues}})
    probes = [event("study", c=clue) for clue in ("butlr", "butler", "stain")] + [event("boast"), event("beg")]
    replies = [table.attempt(probe, role="player:ann") for probe in probes]
    assert [reply.code for reply in replies] == ["NOT_FOUND", "NOT_FOUND", "REFUSED", "MODEST", "REFUSED"]
    assert not any("butler" in reply.hints or "poison" in reply.text for reply in replies)
    assert replies[3].error["message"] == "Your luck is 0."


def test_a_refusal_does_not_repeat_what_the_turn_would_have_told(tmp_path):
    (rules := tmp_path / "dial.law").write_text("""game dial version "1"
        viewer P  public kind P {}  state code: Int = 41  public state shown: Int = 0
        on turn_start { reveal code to everyone  shown = code }
        event try_it() by player { require shown < 0 else WRONG "It shows {shown}." }""")
    table = Table.new(rules, world={"entities": {"P": {"ann": {}}}})
    assert table.attempt(event("try_it"), role="player:ann").error["message"] == "It shows 0."


def test_a_player_cannot_ask_what_has_become_public(table):
    assert lorelaw("view", table.session, "--as", "public", role="player:ann").code == "FORBIDDEN"


def test_a_wrong_point_of_view_gets_the_right_ones_only_for_who_sees_all(table):
    assert "Did you mean `ann`?" in lorelaw("view", table.session, "--as", "Ann").hints
    assert "ann" not in lorelaw("view", table.session, role="player:Ann").hints


def test_a_log_holds_what_was_seen_told_and_done_and_nothing_of_the_game_masters(table):
    table.play(event("scheme", who="cook", motive="ARGUMENT"), event("whisper", to="bo", text="FOR BO"), summary="WHY")
    table.play(event("pray", "bo"), GO, event("whisper", to="ann", text="psst"))
    for who in ("ann", "public"):
        text = lorelaw("log", table.session, "--as", who).text
        assert not any(word in text for word in ("ARGUMENT", "FOR BO", "WHY", "pray", "scheme"))
    last = table.ask("log", "--as", "ann")["entries"][-1]
    assert (last["did"], last["told"]) == ([GO], [{"what": "text", "value": "psst"}])
    assert {"place": "ann.place", "from": "taproom", "to": "cellar"} in last["changes"]
    assert table.ask("log", "--as", "gm")["entries"][0]["summary"] == "WHY"


def test_a_log_comes_in_pages_of_fifty(table):
    for _ in range(5):
        table.play(turns=[{"events": []}] * 11)
    first, second = (table.ask("log", "--as", "ann", "--page", page) for page in (1, 2))
    assert [entry["turn"] for entry in second["entries"] + first["entries"]] == list(range(1, 56))
    assert (len(first["entries"]), first["more"], second["more"]) == (50, True, False)


def test_a_newcomers_log_starts_when_they_do(table):
    table.play(event("unmask", who="cook"))
    table.play(REPAIR, role="admin", reason="A slip.")
    table.play(event("arrive", who="cy", name="Cy", place="cellar", is_player=True))
    assert [entry["turn"] for entry in table.ask("log", "--as", "cy")["entries"]] == [2]


def test_a_view_masks_what_is_unseen(table):
    people = table.view("ann")["entities"]["Person"]
    assert list(people) == ["ann", "bo", "cook"]
    assert people["bo"] == {"name": "Bo", "age": 30, "is_player": True, "place": "taproom", "friend": {"masked": True}}
    assert lorelaw("view", table.session, "--as", "nobody").code == "NOT_FOUND"


_TEXT = st.sampled_from(["Orlo Venn", "Mira Thorne", "mill bridge", "毒药"])
_ID = st.sampled_from(["spy", "spa", "cool", "ghost"])
_SECRETS = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 9),
        "hidden": st.lists(_ID, min_size=1, unique=True),
        "text": _TEXT,
        "coins": st.integers(0, 9),
        "notes": st.sampled_from([0, 1, 8, 200]),
    }
)
_PROBES = st.lists(
    st.one_of(
        st.builds(event, st.sampled_from(["greet", "shun"]), other=_ID | st.just("cook")),
        st.builds(event, st.just("go"), into=st.sampled_from(["cellar", "celar"])),
        st.builds(event, st.just("draw_line"), words=_TEXT).map(lambda it: {**it, "event": "draw_lien"}),
        st.builds(event, st.just("pay"), who=_ID, amount=st.just(5)),
        st.builds(event, st.just("pause"), by=_ID | st.none()),
        st.builds(event, st.just("burn"), what=st.sampled_from(["note0", "note7", "nose"])),
    ),
    min_size=1,
    max_size=4,
)


def transcript(home, secrets, probes, word):
    """All that `ann` can get out of a session in which only what she cannot see depends on `secrets`."""
    hidden, text = secrets["hidden"], secrets["text"]
    world = {"entities": compile_game(INN).worlds["fair"]["entities"]}
    people = world["entities"]["Person"]
    del people["spy"]
    people |= {who: {"name": text, "place": "cellar", "known": False, "is_player": who < "h"} for who in hidden}
    people["bo"] |= {"friend": hidden[0], "true_name": text}
    people["cook"] |= {"coins": secrets["coins"], "motive": text}
    world["entities"]["Note"] = {f"note{number}": {"text": text} for number in range(secrets["notes"])}
    heard = []
    with Service(home) as host:
        session = host.new(game=str(INN), world=world, seed=secrets["seed"], unproved=True)["session"]
        plot = [event("walk", who=hidden[-1], into="taproom"), event("whisper", to="bo", text="hush")]
        host.commit(session=session, request_id="r2", revision=0, summary=text, events=plot[: 1 + len(text) % 2])

        def ask(role, command, **request):
            try:
                heard.append(host.acting_as(role).call(command, {"session": session, **request}))
            except LorelawError as error:
                heard.append(error.to_json())

        for number, probe in enumerate(probes):
            for revision in (0, host.context(session=session)["revision"]):
                ask("player:ann", "commit", request_id=f"r{number // 2}", revision=revision, events=[probe])
        for role in ("player:ann", "narrator:ann"):
            for command in ("view", "log", "context"):
                ask(role, command)
                ask(role, command, **{"as": word})
            ask(role, "context", depth="full")
            ask(role, "status", depth="debug")
            for query in (word, ""):
                ask(role, "lookup", query=query)
                ask(role, "recall", query=query)
    return heard


@pytest.mark.parametrize("examples", [8, pytest.param(30, marks=pytest.mark.slow)])
def test_nothing_sent_to_a_player_depends_on_what_they_cannot_see(tmp_path_factory, examples):
    @settings(max_examples=examples, derandomize=True, deadline=None)
    @given(_SECRETS, _SECRETS, _PROBES, _TEXT | _ID)
    def compare(one, other, probes, word):
        first, second = (transcript(tmp_path_factory.mktemp("pair"), secrets, probes, word) for secrets in (one, other))
        assert json.dumps(first) == json.dumps(second)

    compare()


def test_the_host_can_fetch_a_narrators_context(table):
    assert table.ask("context", "--as", "ann") == table.ask("context", role="narrator:ann")
    assert "template" not in table.ask("context", role="narrator:ann")
    assert Table.new().ask("context", role="player:ann")["events"][0] == "go(into: Place)"
