"""What a lean context offers a game master, and the settings that it comes from."""

import re
from itertools import pairwise

import pytest
import yaml

from lorelaw import LorelawError, Service, compile_game
from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.agents.prompts.layers import SHIPPED
from lorelaw.agents.prompts.relevant_events import ranked_events
from tests.agents.service.replies.conftest import MARKET
from tests.agents.service.support import event


def override(home, text):
    (folder := home / "prompts/games/market").mkdir(parents=True, exist_ok=True)
    (folder / "table.yaml").write_text(text)


def test_a_name_that_is_taken_gives_way_to_another(start):
    market = start(lean=True, language="zh")
    first = market.last["context"]["names"]
    assert (first["male"], len(first["female"])) == (["Gus"], 2)
    assert market.ask("context", lean=True)["names"] == first
    later = market.step(event("arrive", who="x", name=first["female"][0], place="wharf"))["names"]
    assert {*later["female"]} == {"Dora", "Edith", "菲"} - {first["female"][0]}


def test_twists_fit_the_state_and_follow_the_seed(start):
    markets = [start(), start()]
    assert markets[0].ask("context", lean=True)["twists"] == ["It rains."]
    for market in markets:
        assert "twists" not in market.step(event("tip", who="vic", amount=9))
        market.commit(turns=[{"events": []}] * 8)
    first, second = (market.step()["twists"] for market in markets)
    assert first == second
    assert sorted(first) == ["It rains.", "vic loses everything."]


def test_the_time_skip_lacks_only_what_the_game_master_must_choose(market):
    skip = market.ask("context", lean=True)["skip"]
    assert skip == {"minutes": 240, "events": [{"event": "tip", "amount": "<1..9>", "who": "<Person>"}]}
    assert {"skip", "names", "twists", "unsaved"}.isdisjoint(market.ask("context", "player:ann", lean=True))


def test_unsaved_turns_are_counted_across_saves_undo_and_load(market):
    def unsaved():
        return market.ask("context", lean=True).get("unsaved", 0)

    market.commit(turns=[{"events": []}] * 3)
    assert unsaved() == 3
    market.ask("save", slot="three")
    assert (unsaved(), market.step()["unsaved"]) == (0, 1)
    market.undo()
    market.undo()
    assert (unsaved(), market.step()["unsaved"]) == (0, 1)
    market.keep(market.service.load(slot="three"))
    assert (unsaved(), market.step()["unsaved"]) == (0, 1)
    for _ in range(4):
        market.commit(turns=[{"events": []}] * 12)
    assert unsaved() == 49


def test_lore_comes_once_when_play_mentions_it(market):
    assert market.step(said={"ann": "What is that crane for?"})["lore"] == ["The crane: It has stood idle for a year."]
    assert market.step(summary="The crane hides a tunnel.")["lore"] == ["The tunnel: Smugglers dug it."]
    assert len(market.ask("context", lean=True)["lore"]) == len(market.ask("context", depth="full")["lore"]) == 2
    assert [len(market.ask("context", f"player:{who}", lean=True).get("lore", ())) for who in ("ann", "bo")] == [1, 0]


def test_a_players_lore_does_not_lapse_with_turns_that_they_did_not_see(market):
    market.commit(said={"ann": "What is that crane for?"})
    market.commit(turns=[{"events": [{"event": "whisper", "text": "Hush.", "to": "bo"}]}] * 8)
    assert len(market.ask("context", "player:ann", lean=True)["lore"]) == 1


def test_a_lean_prompt_gives_the_common_events_and_names_the_rest(home):
    text = Prompts(compile_game(MARKET), home, lean=True).text("agent")
    given = re.findall(r"^- (?:meta |unblockable )?(\w+)\(", text, re.MULTILINE)
    assert given == ["walk", "tip", "pause", "flinch", "rule_out"]
    assert "arrive stock whisper plan rob ring haggle resume lift" in text
    override(home, "words: {}")
    assert "Other events" not in Prompts(compile_game(MARKET), home, lean=True).text("agent")


def test_a_lean_schema_has_signatures_and_refusals(market):
    assert market.service.schema(subject=market.session, events=["rob"], lean=True)["events"] == [
        {
            "event": "rob(who: Person) Someone rich is robbed of a coin.",
            "refusals": ["NOBODY_RICH: Nobody is worth robbing."],
        }
    ]


def test_events_are_ranked_by_reminders_the_players_words_and_the_settings(market, home):
    market.commit(minutes=500)
    prompts, context = Prompts(compile_game(MARKET), home), market.ask("context", lean=True)
    ranked = [it.name for it in ranked_events(prompts.table, prompts.events("agent"), context, "I try haggling.")]
    assert ranked[:4] == ["ring", "haggle", "walk", "tip"]
    assert "rob" not in ranked


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("common: [wlak]", "common[0]"),
        ("cues: {purse: [rob]}", "cues.purse"),
        ("cues: {rich: [steal]}", "cues.rich[0]"),
        ("skip: {minutes: 0}", "skip.minutes"),
        ("skip: {events: tip}", "skip.events"),
        ("skip: {events: [tip]}", "skip.events[0]"),
        ("skip: {events: [{event: haggle}]}", "skip.events[0].event"),
        ("twists: [{about: poor, text: x}]", "twists[0].about"),
        ("twists: [{about: rich, text: '{item}'}]", "twists[0].text"),
    ],
)
def test_a_mistake_in_the_settings_is_named_and_does_not_stop_play(market, home, text, path):
    override(home, text)
    with pytest.raises(LorelawError) as refusal:
        Prompts(compile_game(MARKET), home)
    assert [detail.path for detail in refusal.value.details] == [path]
    assert market.step()["since"] == 0


def test_edited_settings_replace_those_in_the_store(start, home):
    market = start(lean=True)
    override(home, "skip: {minutes: 7}")
    with Service(home) as later:
        assert later.context(session=market.session, lean=True)["skip"] == {"minutes": 7, "events": []}


@pytest.mark.parametrize("file", sorted(SHIPPED.glob("packs/*/table.yaml")), ids=lambda file: file.parent.name)
def test_a_packs_settings_name_only_what_the_pack_declares(file):
    """A name that the rules lack is dropped from these files in silence, so a misspelling would go unnoticed."""
    table, rules = yaml.safe_load(file.read_text("utf-8")), SHIPPED.with_name("rules") / f"std/{file.parent.name}.law"
    words = rules.read_text("utf-8").replace("(", " ").split()
    declared = {
        (kind if kind == "event" else "notice", name)
        for kind, name in pairwise(words)
        if kind in ("event", "remind", "due", "brief")
    }
    cues = table.get("cues", {})
    events = [*table.get("common", ()), *(name for names in cues.values() for name in names)]
    notices = [*cues, *(twist["about"] for twist in table.get("twists", ()) if "about" in twist)]
    assert {*(("event", name) for name in events), *(("notice", name) for name in notices)} <= declared
