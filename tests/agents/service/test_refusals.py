"""A refusal says which threshold was missed and what is wrong with an id, but only what its caller may know."""

import itertools

import pytest

from lorelaw import LorelawError, Service
from tests.agents.service.support import event

RULES = """game g version "1"
viewer P
enum Rank { page, knight, queen }
public kind P { coins: Int = 4 visible if viewer == self  public rank: Rank = page  luck: Int = 0 }
public kind Room {}
kind Gem visible if self.found { found: Bool = false }
public state clock: Int = 0
public state face_up: Bool = false
state card: Int visible if face_up
state standing(who: P): Int = 0
on turn_start(aim: Gem? = none) { clock += 5 }
def worth(p: P): Int = 2 * p.coins
def rich(p: P): Bool = worth(p) >= 20
action charge(p: P, amount: Int) { require p.coins >= amount else POOR "No." }

event buy(n: Int) by player { let amount = 1  charge(actor, 3 * n + amount) }
event boast() by player { require rich(actor) or actor.rank >= knight else HUMBLE "No." }
event sleep() by player { require not (clock < 60) else EARLY "No." }
event twice() by player { actor.coins -= 3  require actor.coins >= 3 else POOR "No." }
event guess(n: Int) by player { require openly(n > card) else LOW "No." }
event guess_by_name(n: Int) by player { let it = card  require openly(n > it) else LOW "No." }
event flip() by player { uncover card  face_up = true  require card > 100 else LOW "No." }
event plead() by player { require openly(standing(actor) >= 50) else LOW "No." }
event plead_by_name() by player { let it = standing(actor)  require openly(it >= 50) else LOW "No." }
event fork() by player {
  if card > 5 { require actor.coins > 7 else NO "No." } else { require actor.coins >= 8 else NO "No." }
}
event grab(gem: Gem) by player { }

event levy(n: Int) by gm { require all(p in P: p.coins + standing(p) >= n) else POOR "No." }
event crowd() by gm { require 3 <= count(p in P where p.coins > 0) else FEW "No." }
action cap(total: Int) { require total <= 9 else MUCH "No." }
event pile(total: Int) by gm { cap(total + 5) }
event toss(p: P) by gm { let die = roll 1..6  p.luck = die }
event bless(p: P) by gm { require p.luck > 6 else UNLUCKY "No." }
event cut(gem: new Gem) by gm { create gem {} }
event polish(gem: Gem) by gm { }
"""


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    folder, sessions, ids = tmp_path_factory.mktemp("refusals"), {}, itertools.count()
    (folder / "g.law").write_text(RULES)
    with Service(folder) as host:

        def refusal(*events, role="host", card=3, **fields):
            if card not in sessions:
                entities = {"P": {"ann": {}, "bo": {"coins": 1}}, "Room": {"hall": {}}, "Gem": {"ruby": {}}}
                world = {"entities": entities, "state": {"card": card, "standing": [["ann", card]]}}
                sessions[card] = host.new(game=str(folder / "g.law"), world=world, unproved=True)["session"]
            request = {"session": sessions[card], "request_id": str(next(ids)), "revision": 0, **fields}
            with pytest.raises(LorelawError) as raised:
                host.acting_as(role).commit(request, events=list(events))
            return raised.value

        yield refusal


@pytest.mark.parametrize(
    ("sent", "hint"),
    [
        (event("buy", "ann", n=2), "`ann.coins` is 4, and must be at least 7."),
        (
            event("boast", "ann"),
            "`worth(ann)` is 8, and must be at least 20. `ann.rank` is page, and must be at least knight.",
        ),
        (event("sleep", "ann"), "`clock` is 5, and must be at least 60."),
        (event("twice", "ann"), "`ann.coins` is 1, and must be at least 3."),
        (event("guess", "ann", n=1), "`n` is 1, and must be more than 3."),
        (event("levy", n=2), "`bo.coins + standing(bo)` is 1, and must be at least 2."),
        (event("crowd"), "`count(P …)` is 2, and must be at least 3."),
        (event("pile", total=5), "`total` is 10, and must be at most 9."),
    ],
)
def test_the_game_master_is_told_the_value_and_the_limit(refusal, sent, hint):
    assert [detail.hint for detail in refusal(sent).details] == [hint]


def test_but_not_a_roll_of_the_refused_turn(refusal):
    assert refusal(event("bless", p="ann")).details[0].hint
    assert not refusal(event("toss", p="ann"), event("bless", p="ann")).details[0].hint


@pytest.mark.parametrize(
    ("sent", "hint"),
    [
        (event("buy", n=2), "coins is 4, and must be at least 7."),
        (event("boast"), "worth is 8, and must be at least 20. rank is page, and must be at least knight."),
        (event("sleep"), "clock is 5, and must be at least 60."),
        (event("twice"), ""),
        (event("guess", n=1), ""),
        (event("guess_by_name", n=1), ""),
        (event("flip"), ""),
        (event("plead"), ""),
        (event("plead_by_name"), ""),
        (event("fork"), ""),
    ],
)
def test_a_player_is_told_only_what_follows_from_their_view(refusal, sent, hint):
    one, other = (refusal(sent, role="player:ann", card=card).to_json() for card in (3, 9))
    assert one == other
    assert one["details"][0]["hint"] == hint


def test_a_threshold_is_in_the_players_language(refusal):
    (detail,) = refusal(event("buy", n=2), role="player:ann", language="zh").details
    assert detail.hint == "coins现在是 4，至少要达到 7。"


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([event("grab", "ann", gem="ruby")], "`ann` does not see the Gem `ruby`, so cannot name it."),
        ([event("polish", gem="hall")], "`hall` is a Room, and this needs a Gem."),
        ([event("boast", "ruby")], "`ruby` is a Gem, and this needs a P."),
        ([event("polish", gem="opal"), event("cut", gem="opal")], "`opal` is created later in this turn."),
        ([event("polish", gem="opal")], "There is no Gem `opal`."),
    ],
)
def test_a_host_is_never_told_that_an_id_which_it_sees_does_not_exist(refusal, events, message):
    error = refusal(*events)
    assert (error.code, error.message, error.details[0].message) == ("NOT_FOUND", message, message)


def test_a_player_cannot_tell_a_hidden_id_from_a_wrong_one(refusal):
    hidden, wrong = (str(refusal(event("grab", gem=it), role="player:ann").to_json()) for it in ("ruby", "opal"))
    assert hidden.replace("ruby", "opal") == wrong


def test_a_hint_says_what_would_work_instead(refusal):
    assert refusal(event("grab", "ann", gem="ruby")).details[0].hint.endswith("the game master's: polish.")
    assert refusal(event("cut", gem="opal"), aim="opal").details[0].hint.endswith("Leave it out.")
    assert (
        refusal(event("levy", "ann", n=1)).details[0].hint.startswith("Leave `as` out. A player's own events are: buy,")
    )
    assert refusal(event("toss", die=3)).details[-1].hint.endswith("`toss` takes: p.")
