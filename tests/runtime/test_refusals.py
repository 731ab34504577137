"""A player's refused turn never happened, so its refusal shows nothing that the turn rolled or uncovered."""

import pytest

from lorelaw import LorelawError, Service

HEAD = """game g version "1"
viewer P  public kind P {}
public state face_up: Bool = false
public state clock: Int = 0
public state luck: Int = 0
state worth: Int
state card: Int visible if face_up
"""
CALL = """event call(n: Int) by player {
  require clock < 10 else LATE "It is {clock}."
  require n <= @ else TOO_HIGH "Too high."
  require n >= @ else TOO_LOW "Too low."
}"""


def refusals(tmp_path, rules, *, clock=0):
    """The distinct refusals that a player gets over worlds and seeds that look the same to them."""
    (path := tmp_path / "g.law").write_text(HEAD + rules)
    host, found = Service(), set()
    for seed, card in enumerate((2, 9, 3, 8, 1, 7)):
        world = {"entities": {"P": {"ann": {}}}, "state": {"card": card, "worth": 10 * card, "clock": clock}}
        session = host.new(game=str(path), world=world, seed=seed, unproved=True)["session"]
        with pytest.raises(LorelawError) as refusal:
            host.acting_as("player:ann").commit(
                session=session, request_id=f"r{seed}", revision=0, events=[{"event": "call", "n": 50}]
            )
        found.add((refusal.value.code, refusal.value.message))
    return found


ROLL = "let d = roll 0..1  luck = 100 * d"


@pytest.mark.parametrize(
    "rules",
    [
        f"on turn_start {{ {ROLL} }} {CALL.replace('@', 'luck')}",
        f"on turn_start {{ luck = openly(card * 10) }} {CALL.replace('@', 'luck')}",
        f"on turn_start {{ let d = openly pick(k in {{0, 100}})  luck = d otherwise 0 }} {CALL.replace('@', 'luck')}",
        "on turn_start { var last = 0  repeat 2 { luck = 100 * last  let d = roll 1d2  last = d - 1 } }"
        + CALL.replace("@", "luck"),
        f"on turn_start {{ {ROLL} }} event call(n: Int) by player {{ for k in 1..2 in order {{"
        'require k == 1 else SECOND ""  require luck > 0 else UNLUCKY "" } }',
        f"on turn_start {{ reveal card to everyone  luck = card * 10 }} {CALL.replace('@', 'luck')}",
        f"on turn_start {{ face_up = false }} when w() if not face_up {{ uncover card  face_up = true }}"
        f"{CALL.replace('@', '(if face_up then card * 10 else 0)')}",
        f"on turn_start {{ {ROLL} }} on turn_start {{ clock = luck }} {CALL.replace('@', '0')}",
        f'on turn_start {{ {ROLL} }} on turn_start {{ require luck == 0 else LUCKY "" }} {CALL.replace("@", "0")}',
        f"event call(n: Int) by player {{ {ROLL} }}"
        'on turn_end { require luck == 0 else LUCKY ""  require luck > 0 else UNLUCKY "" }',
        f'on turn_start {{ {ROLL} }} event call(n: Int) by player {{ require luck > 0 else UNLUCKY "" }}'
        'on turn_end { require clock > 0 else EARLY "" }',
    ],
)
def test_the_refusal_is_the_same_whatever_the_turn_would_have_shown(tmp_path, rules):
    assert len(refusals(tmp_path, rules)) == 1


def test_what_an_invariant_ties_to_an_uncovered_secret_stays_hidden(tmp_path):
    rules = f"""invariant priced: worth == 10 * card
        on turn_start {{ uncover card  face_up = true }} {CALL.replace("@", "(if face_up then worth else 0)")}"""
    assert len(refusals(tmp_path, rules)) == 1


def test_a_check_that_nothing_disclosed_reaches_gives_its_true_refusal(tmp_path):
    rules = f"on turn_start {{ clock += 1  {ROLL} }} {CALL.replace('@', 'luck')}"
    assert refusals(tmp_path, rules, clock=9) == {("LATE", "It is 10.")}


def test_a_later_check_is_answered_from_the_steps_that_disclose_nothing(tmp_path):
    rules = f"""on turn_start {{ clock += 1 }} on turn_start {{ {ROLL} }}
        event call(n: Int) by player {{ require luck >= 0 else CURSED "" }}
        on turn_end {{ require clock == 0 else LATE "" }}"""
    assert {code for code, _ in refusals(tmp_path, rules)} == {"LATE"}
