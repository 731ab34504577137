"""Play in a small context. With LORELAW_TEST_TOKENIZER set to a tokenizer.json, it counts every game's requests."""

import json
import os

import pytest

from lorelaw import Service
from lorelaw.agents.host.context_window import ContextWindow, fewest_tokens
from lorelaw.agents.host.llm_client import Endpoint, Model
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.journal import Journal
from lorelaw.agents.play.llm_turn import LlmTurn
from lorelaw.compiler.sources import bundled_games
from lorelaw.runtime.store.records import Exchange
from tests.agents.cards.support import v2, world_of
from tests.agents.service.support import event, ok
from tests.agents.support import completion, play, printed, raw, sent, turn

TOKENIZER = os.environ.get("LORELAW_TEST_TOKENIZER")
SIZE = 8000
PROSE = {"en": "The lamp gutters, and somebody laughs on the stairs. ", "zh": "灯火摇曳，楼梯上有人低声发笑。"}


@pytest.fixture(scope="module")
def count():
    if not TOKENIZER:
        return ContextWindow(None, 0).tokens
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(TOKENIZER).compile()
    return lambda text: len(tokenizer.encode(text))


def prompt_of(request):
    return "\n".join(message["content"] for message in request["messages"])


def overflow(size):
    return raw(json.dumps({"error": {"type": "exceed_context_size_error", "n_ctx": size}}).encode(), 400)


@pytest.fixture
def assert_fits(server, home, monkeypatch, count):
    """Plays a turn with a long past, two look-ups and a refusal, and counts the tokens of each request."""

    def check(service, session, language):
        client = SessionClient(service, home, session)
        seat, long, real = client.players()[0], PROSE[language] * 40, Journal.past

        def long_past(journal, who, wanted):
            (now,) = real(journal, who, 1)
            told = now._replace(summary=long, receipt=[long], exchange=Exchange(seat, long, narration=long))
            return [*[told] * (wanted - 1), now]

        monkeypatch.setattr(Journal, "past", long_past)
        found = {"lookup": ["a", "the", seat, "place"]}
        server.settles(found, found, turn(*[event("nonsense", text=long)] * 6), raw(b"{}", 404))
        passes = LlmTurn(client, Model(Endpoint(server.url, "scripted", context_tokens=SIZE)), Frontend())
        passes.hear(seat, PROSE[language] * 4)
        passes.narrate_menu_turn(seat, {"revision": 0}, "Wait.")
        requests = [*server.requests["settlement"], *server.requests["render"]]
        assert len(requests) == 5
        print(client.program.rules.name, language, [count(prompt_of(request)) for request in requests])
        for request in requests:
            assert fewest_tokens(prompt_of(request)) < count(prompt_of(request)) <= SIZE - request["max_tokens"]
            assert request["max_tokens"] >= 1000
        return requests

    return check


@pytest.mark.parametrize("language", ["en", "zh"] if TOKENIZER else ["en"])
@pytest.mark.parametrize("game", sorted(bundled_games()) if TOKENIZER else ["relic_war"])
def test_every_bundled_game_fits(assert_fits, game, language):
    with Service() as service:
        if language not in service.worlds(game=game)["languages"]:
            pytest.skip("the game is not in this language")
        assert_fits(service, service.new(game=game, seed=1, language=language, unproved=True)["session"], language)


@pytest.mark.parametrize("language", ["en", "zh"] if TOKENIZER else ["zh"])
def test_a_large_card_fits_and_its_start_is_quoted(assert_fits, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    long = PROSE[language] * 100
    entries = [{"keys": ["lamp", "灯火"], "content": f"{number} {long}"} for number in range(20)]
    fields = dict.fromkeys(("description", "personality", "scenario", "first_mes", "mes_example"), long)
    world = world_of(v2(**fields, character_book={"entries": entries}))
    with Service() as service:
        requests = assert_fits(service, service.new(game="tale", world=world, language=language)["session"], language)
    assert all(PROSE[language] * 5 in request["messages"][0]["content"] for request in requests)


def test_it_learns_the_size_and_then_describes_the_events_that_the_turn_needs(server):
    session = ok("new", "harbour_nights", "--unproved", "--seed", 1)["session"]
    server.settles(overflow(6144), {"lookup": ["LAST"]}, turn(), turn())
    with Service() as service:
        events = [it.name for it in service.rules(session).events if it.by == "gm" and not it.meta]
    boundary = "no spiders, " + "not even small ones " * 10 + "at all"
    server.scripts["settlement"][1] = lambda handler: completion(json.dumps({"lookup": [left_out()]}))(handler)

    def left_out():
        return next(name for name in server.material("settlement", 1)["other_events"].split()[::-1] if name in events)

    def described(index):
        return [line.partition("(")[0].split()[-1] for line in server.material("settlement", index)["events"]]

    shown = play(f"boundary: {boundary}", "", "I confess.", "I wait.", server=server, subject=session, seats=())
    first, *later = server.requests["settlement"]
    assert "cut to 6,144 tokens" in shown
    assert ok("status", session)["turn"] == 2, shown
    assert len({request["messages"][0]["content"] for request in later}) == 1
    assert all(boundary in prompt_of(request) for request in (first, *later))
    assert {"pause", "add_boundary"} <= set(described(1))
    assert ("confess" in described(1), left_out() in described(1), left_out() in described(2)) == (True, False, True)


def test_a_backstage_worker_gets_the_lean_context_if_its_model_has_little_room(server):
    session = ok("new", "harbour_nights", "--unproved", "--seed", 1)["session"]
    for options in ((), ("--context-tokens", SIZE)):
        server.scripts["showrunner"].append(raw(b"{}", 404))
        printed("showrunner", session, *server.options, *options)
    full, lean = (server.material("showrunner", index)["context"] for index in (0, 1))
    assert len(str(lean)) < 5000 < len(str(full))


def test_a_context_that_is_too_small_is_reported_with_the_cure(server):
    server.settles(*[overflow(1024)] * 3, turn())
    assert "OLLAMA_CONTEXT_LENGTH" in play("Hm.", "/retry", server=server)
    first, *_, retried = server.requests["settlement"]
    assert (retried, sent(), ok("status", "s1")["turn"]) == (first, [], 1)
