"""Replies that hold only what has changed since a revision."""

import shutil
import subprocess
import sys
from random import Random

import pytest

from lorelaw import LorelawError, Service
from tests.agents.service.replies.conftest import MARKET
from tests.agents.service.support import environment, event

PARTS = ("reminders", "due", "brief", "status", "events", "not_now")


def lines_of(context):
    return [line for part in PARTS for line in context.get(part, ())]


def random_turn(random, number, people):
    who, place = random.choice(people), random.choice(["square", "wharf"])
    options = [
        event("arrive", who=f"n{number}", name=f"Newcomer {number} of the long road", place=place),
        event("walk", who=who, to=place),
        event("tip", who=who, amount=random.randint(1, 9)),
        event("stock", item=f"i{number}", name="A sack of something heavy and damp", holder=who),
        event("plan", errand=f"e{number}", text="Somebody comes to collect.", wait=random.randint(1, 90)),
    ]
    return random.sample(options, 3)


def learn(known, context):
    """What a reader knows after a context: the whole of it, or earlier lines updated as the skill says."""
    if "since" not in context:
        return set(lines_of(context))
    ended = tuple(line.removesuffix("…") for line in context.get("gone", ()))
    kept = {line for line in known if not line.startswith(ended)}
    for line in lines_of(context):
        if line.endswith(" …"):  # The ending is that of an earlier line with the same first word.
            earlier = [it for it in known if it.split()[0] == line.split()[0]]
            kept |= {line[:-2] + it[at:] for it in earlier for at in range(len(it)) if it[at] == " "}
        else:
            kept.add(line)
    return kept


@pytest.mark.parametrize("who", ["gm", "ann"])
def test_a_reader_of_the_changes_knows_all_that_a_whole_context_holds(market, who):
    random, reader = Random(3), {"as": who, "budget": 3000}
    known, read_at, changes = learn(set(), market.ask("context", lean=True, **reader)), 0, 0
    for number in range(45):
        people = [it["id"] for it in market.ask("lookup", kind="Person")["results"]]
        if number % 11 == 10:
            market.undo()
        else:
            market.commit(*random_turn(random, number, people), minutes=random.randint(1, 25))
        if random.random() < 0.7:
            context = market.ask("context", since=read_at, **reader)
            if number % 5 == 0:
                with Service(market.home) as cold:
                    assert cold.context(session=market.session, since=read_at, **reader) == context
            known, read_at, changes = learn(known, context), market.revision, changes + ("since" in context)
            assert set(lines_of(market.ask("context", lean=True, **reader))) <= known
    assert changes > 20
    assert who != "gm" or market.ask("context", lean=True, **reader)["left_out"]["brief"]


def test_a_commit_tells_only_what_its_turn_changed(market):
    market.commit(event("plan", errand="rent", text="The landlord calls for the quarter's rent.", wait=30))
    reply = market.commit(event("walk", who="vic", to="wharf"), event("tip", who="vic", amount=5), since=1, summary="x")
    assert reply["turns"] == [{"turn": 2, "changed": {"vic.coins": 10, "clock": 2}}]
    assert reply["context"] == {
        "since": 1,
        "due": ["rent in 29 min: …"],
        "brief": ["vic (Vic) is in wharf.", "vic is rich, with 10 coins."],
        "gone": ["rob: NOBODY_RICH"],
        "events": ["rob(who: Person) Someone rich is robbed of a coin."],
        "unsaved": 2,
    }
    later = market.step(event("rob", who="vic"), minutes=500)
    assert later["gone"] == ["rent in 29…", "vic is rich…"]
    assert later["events"] == ["ring() The bell ends the day."]


def test_a_line_is_abridged_only_if_its_first_words_tell_which_line_it_replaces(start, tmp_path):
    rules = shutil.copytree(MARKET, tmp_path / "own") / "game.law"
    rules.write_text(rules.read_text() + "\nevent hand(item: Item, to: Person) by gm { item.holder = to }\n")
    market, name = start(rules.parent), "A brass lantern with a cracked green glass"
    market.commit(event("stock", item="lamp", name=name, holder="vic"))
    assert market.step(event("hand", item="lamp", to="ann"))["brief"] == [f"ann holds lamp: {name}"]


def test_a_text_is_given_once_for_each_id(start, tmp_path):
    rules = shutil.copytree(MARKET, tmp_path / "own") / "game.law"
    rules.write_text(rules.read_text() + '\nbrief seen(item: Item) "All see {item}: {item.name}"\n')
    name = "A brass lantern with a cracked green glass"
    brief = start(rules.parent).step(*(event("stock", item=it, name=name, holder="vic") for it in "ab"))["brief"]
    assert brief == [f"vic holds a: {name}", f"vic holds b: {name}", "All see a: as above", "All see b: as above"]


def test_an_older_since_adds_what_others_did_meanwhile(market):
    market.commit(event("haggle"), role="player:ann", summary="Ann haggles.")
    context = market.commit(event("tip", who="bo"), since=0)["context"]
    assert context["changed"] == {"ann.coins": 6, "clock": 1}
    assert [turn["summary"] for turn in context["recent"]] == ["Ann haggles."]


def test_a_stale_commit_gets_the_changes_that_it_missed(market):
    market.commit(event("walk", who="vic", to="wharf"))
    with pytest.raises(LorelawError) as refusal:
        market.commit(revision=0, since=0)
    assert refusal.value.extra["context"]["brief"] == ["vic (Vic) is in wharf."]


def rewind(market, how, tmp_path):
    if how == "undo":
        market.undo()
    elif how == "replace":
        market.commit(event("tip", who="bo"), replaces_turn=True)
    elif how == "load":
        market.keep(market.service.load(slot="early"))
    elif how == "import":
        market.keep(market.service.import_(file=market.ask("export", output=str(tmp_path))["file"], unproved=True))
    else:
        rules = shutil.copytree(MARKET, tmp_path / "newer") / "game.law"
        rules.write_text(rules.read_text().replace("is in {who.place}", "stands in {who.place}"))
        market.keep(market.ask("migrate", game=str(rules.parent)))


@pytest.mark.parametrize("how", ["undo", "replace", "load", "import", "migrate"])
def test_after_a_rewind_the_whole_context_and_log_come_again(market, how, tmp_path):
    market.ask("save", slot="early")
    market.commit(turns=[{"events": [event("tip", who="ann")]}, {"events": [event("walk", who="vic", to="wharf")]}])
    if how == "import":  # It keeps the revision of the file.
        market.commit()
    rewind(market, how, tmp_path)
    rewound_at = market.revision
    market.commit(event("tip", who="ann"))
    for who in ({}, {"as": "ann"}):
        assert market.ask("context", since=1, **who) == market.ask("context", lean=True, **who)
        assert market.ask("log", since=1, **who) == {**market.ask("log", **who), "rewound": True}
        assert market.ask("context", since=rewound_at, **who)["since"] == rewound_at
        assert market.ask("log", since=rewound_at, **who)["entries"] == market.ask("log", **who)["entries"][-1:]


def test_the_log_since_a_revision_has_pages(market):
    for _ in range(6):
        market.commit(turns=[{"events": [event("tip", who="ann")]}] * 12)
    pages = [market.ask("log", "player:ann", since=1, page=page) for page in (1, 2)]
    assert [page["more"] for page in pages] == [True, False]
    assert [entry["turn"] for page in pages[::-1] for entry in page["entries"]] == list(range(13, 73))
    assert market.ask("log", since=6)["entries"] == []


def test_a_player_learns_nothing_of_what_was_hidden_from_them(start):
    quiet, busy = start(), start()
    hidden = [event("tip", who="bo", amount=9), event("whisper", text="Use the tunnel, by the crane.", to="bo")]
    quiet.commit()
    busy.commit(*hidden, event("plan", errand="x", text="A raid.", wait=5), narration={"bo": "Mind the crane."})
    quiet.commit(event("resume", "bo"))
    busy.commit(event("flinch", "bo"))
    for command in ("context", "log"):
        for since in range(3):
            first, second = ({**it.ask(command, "player:ann", since=since), "session": ""} for it in (quiet, busy))
            assert first == second
    assert busy.ask("log", "player:ann", since=1)["entries"] == []
    assert busy.ask("log", "player:bo", since=1)["entries"] != []


def test_each_player_gets_their_own_receipt_in_one_reply(market):
    reply = market.commit(event("whisper", text="Run.", to="bo"), event("tip", who="ann"), since=0)
    assert reply["receipts"] == {
        who: market.ask("log", **{"as": who})["entries"][-1]["receipt"] for who in ("ann", "bo")
    }
    assert ["Run." in lines for lines in (reply["receipt"], *reply["receipts"].values())] == [False, False, True]
    assert "receipts" not in market.commit(event("haggle"), role="player:ann", since=1)


@pytest.mark.parametrize("since", [-1, "soon", True, 9])
def test_a_bad_since_is_refused_but_never_stops_a_safe_word(market, since):
    for send in (lambda: market.commit(since=since), lambda: market.ask("log", since=since)):
        with pytest.raises(LorelawError) as refusal:
            send()
        assert [detail.path for detail in refusal.value.details] == ["since"]
    assert "Play is paused." in str(market.commit(event("pause", "ann"), since=since)["context"])


def test_a_hook_keeps_a_parameter_called_since(start, tmp_path):
    rules = shutil.copytree(MARKET, tmp_path / "own") / "game.law"
    rules.write_text(rules.read_text() + "\non turn_end(since: Int = 0) { clock += since }\n")
    market = start(rules.parent)
    assert {"place": "clock", "from": 0, "to": 8} in market.commit(since=7)["turns"][0]["changes"]
    assert market.commit(turns=[{"events": [], "since": 2}], since=1)["turns"][0]["changed"] == {"clock": 11}


def test_a_cold_lean_commit_reads_no_table_file(start):
    market = start(lean=True)
    request = (
        '{"session":"s1","request_id":"a","revision":0,"since":0,"events":[{"event":"tip","who":"bo","amount":9}]}'
    )
    command = [sys.executable, "-X", "importtime", "-m", "lorelaw", "commit", "--input", "-"]
    done = subprocess.run(command, input=request, capture_output=True, text=True, timeout=60, env=environment())
    assert (market.session, "rob(who: Person)" in done.stdout) == ("s1", True)
    assert {"pydantic", "yaml", "click"}.isdisjoint(
        line.rpartition("|")[2].strip() for line in done.stderr.splitlines()
    )
