"""What a context keeps when not everything fits."""

import json

import pytest

from lorelaw import LorelawError
from lorelaw.agents.service.replies import notices
from tests.agents.service.support import INN, event


def crowd(market, people=60, items=40):
    arrivals = [event("arrive", who=f"p{n:02}", name="A stranger in a long coat", place="wharf") for n in range(people)]
    market.commit(*arrivals)
    market.commit(*(event("stock", item=f"i{n:02}", name="A crate", holder="p00") for n in range(items)))
    market.commit(turns=[{"events": []}] * 3)


def every_form(market, who):
    role = "host" if who == "gm" else f"player:{who}"
    yield market.commit(event("haggle", who if who != "gm" else "ann"), role=role)["context"]
    yield market.step(event("haggle", who if who != "gm" else "ann"), role=role)
    for options in ({"lean": True}, {"depth": "full"}, {"budget": 1500}, {"page": 2}, {"since": market.revision}):
        yield market.ask("context", role, **options)


@pytest.mark.parametrize("who", ["gm", "bo"])
def test_a_pause_and_every_boundary_are_in_every_context_word_for_word(market, who, monkeypatch):
    monkeypatch.setattr(notices, "_LINES_PER_NOTICE", 5)
    crowd(market)
    boundaries = [f"Nothing of kind {n}, 请不要 " + "not even in passing, " * 60 + "please." for n in range(8)]
    for words in [*boundaries, "No rats."]:
        market.commit(event("rule_out", "ann", words=words))
    rats = market.ask("lookup", query="rats")["results"][0]["id"]
    market.commit(event("lift", "ann", limit=rats))
    market.commit(event("pause", "ann"))
    for context in every_form(market, who):
        lines = context.get("safety") or context["reminders" if who == "gm" else "status"]
        assert set(boundaries) <= {line.partition(": ")[2] for line in lines}
        assert ("Play is paused." if who == "gm" else "paused_by(ann) = true") in lines
        assert "No rats." not in json.dumps(lines)


def test_boundaries_take_no_room_from_the_rest(market):
    crowd(market)
    before = market.ask("context")["brief"]
    market.commit(event("rule_out", "ann", words="No spiders. " * 150))
    assert market.ask("context")["brief"] == before


def test_a_game_without_lines_for_its_safe_words_shows_what_they_stored(start):
    inn = start(INN, world="fair")
    inn.commit(event("draw_line", "ann", words="No 蜘蛛. " * 100))
    safety = inn.step(event("pause", "bo"))["safety"]
    assert "paused_by(bo) = true" in safety
    assert any("No 蜘蛛. " * 100 in line for line in safety)
    assert "paused_by(bo) = true" not in inn.step(event("resume", "bo"))["safety"]


def test_a_safe_word_that_is_out_of_sight_stays_so(market):
    market.commit(event("flinch", "ann"))
    shown = {who: market.ask("context", lean=True, **{"as": who}).get("safety") for who in ("gm", "ann", "bo")}
    assert shown == {"gm": ["uneasy(ann) = true"], "ann": ["uneasy(ann) = true"], "bo": None}


@pytest.mark.parametrize("lean", [False, True])
def test_what_is_due_first_is_kept_whatever_its_priority(market, lean):
    far = [event("plan", errand=f"far{n}", text="A long way off. " * 5, wait=5000 + n) for n in range(30)]
    market.commit(*far, event("plan", errand="soon", text="An ambush.", wait=9, covert=True))
    context = market.ask("context", lean=lean)
    assert [line.split()[0] for line in context["due"][:3]] == ["soon", "far0", "far1"]
    assert len(context["due"]) + context["left_out"]["due"] == 31


@pytest.mark.parametrize("lean", [False, True])
def test_the_brief_keeps_what_is_near_held_or_touched(market, lean):
    market.commit(
        event("stock", item="a_key", name="A key", holder="ann"), event("arrive", who="zed", name="Zed", place="square")
    )
    market.commit(event("stock", item="z_map", name="A map", holder="ann"))
    crowd(market, people=100)

    def brief():
        return market.ask("context", lean=lean)["brief"]

    assert {"ann holds a_key: A key", "ann holds z_map: A map", "zed (Zed) is in square."} <= set(brief())
    assert not any(line.startswith("p90") for line in brief())
    market.commit(event("tip", who="p90"))
    assert any(line.startswith("p90") for line in brief())


@pytest.mark.parametrize("options", [{}, {"lean": True}, {"depth": "full", "budget": 3000}])
def test_the_pages_of_a_cut_context_hold_every_line_once(market, options):
    crowd(market, people=120, items=100)
    lines, page = [], 0
    while True:
        context = market.ask("context", page=(page := page + 1), **options)
        assert len(json.dumps(context).encode()) <= options.get("budget", 6000 if options else 4000)
        lines += context["brief"]
        if "brief" not in context.get("left_out", {}):
            break
        assert len(lines) + context["left_out"]["brief"] == 223
        assert f"--page {page + 1}`" in context["left_out"]["note"]
    assert page > 1
    assert len(lines) == len(set(lines)) == 223
    assert "brief" not in market.ask("context", page=2**53, **options)


def test_lines_beyond_the_limit_of_a_notice_are_counted(market):
    crowd(market, people=160, items=0)
    left_out = market.ask("context", depth="full")["left_out"]
    assert (left_out["unlisted"], "`view`" in left_out["note"]) == (13, True)


def test_a_budget_has_limits(market):
    with pytest.raises(LorelawError, match="1500"):
        market.ask("context", budget=10)
