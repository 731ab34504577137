"""Each sort of claim, once where it holds and once where it does not."""

import pytest

from lorelaw.compiler.prover.api import check
from lorelaw.contracts.errors import LorelawError
from tests.compiler.prover.support import events, game, judge

CLOCK = """state clock: Int = 0  state began: Int = 0
on turn_start { began = clock }
on turn_end { clock = max(clock, began + 1) }
event wait(minutes: Int in 1..60) by gm { clock += minutes }
turn c: clock > old(clock)"""

TRUST = """kind P {}  state trust(p: P): Int = 0  turn state moved(p: P): Int = 0
event sway(p: P, by_how_much: Int in -2..2) by gm {
  require moved(p) + by_how_much <= 2 else TOO_FAST "Slower."
  trust(p) += by_how_much
  moved(p) += by_how_much
}
event meet(p: new P) by gm { create p {} }
turn c: all(p in P: trust(p) - old(trust(p)) <= 2)"""

DUE = """kind Job { due: Int  done: Bool = false }  state clock: Int = 0
event wait() by gm { clock += 1 }
when falls(j: Job) if not j.done and j.due <= clock { j.done = true }
turn c: no(j in Job: not j.done and j.due <= clock)"""

PURSES = """kind Purse { coins: Int = 0 }  state total: Int = 0
event open(p: new Purse, n: Int) by gm { create p { coins: n }  total += n }
event pay(a: Purse, b: Purse, n: Int) by gm { a.coins -= n  b.coins += n }
invariant c: sum(p in Purse: p.coins) == total"""

BAGS = """kind P { load: Int = 0 }  kind Item { holder: P? = none }
event take(p: P, i: Item) by gm { require i.holder == none else HELD "Held."  i.holder = p  p.load += 1 }
invariant c: all(p in P: count(i in Item: i.holder == p) == p.load)"""

FUSE = """state fuse: Int = 0  state bangs: Int = 0
event light(n: Int in 1..5) by gm { fuse = n }
when burn() if fuse > 0 { fuse -= 1 }"""

RELAY = """state a: Bool = false  state b: Bool = false
event go() by gm { a = true }
when first() if a { a = false  b = true }
when second() if b { b = false }"""

LUCK = """state hits: Int in 0..1 = 0
event shoot() by gm { let die = roll 1..20  if die == 20 { hits += 1 } }
initially i: hits == 0"""

SPAWN = """kind Egg { cracked: Bool = false }
event lay() by gm { let egg = new Egg {} }
event crack(egg: Egg) by gm { require false else NO "No."  egg.cracked = true }
initially i: no(e in Egg: true)
invariant c: no(e in Egg: e.cracked)"""


@pytest.mark.parametrize(
    ("rules", "claim", "right", "wrong", "story"),
    [
        (CLOCK, "c", "began + 1", "began", []),
        (TRUST, "c", "  moved(p) += by_how_much\n", "", ["sway", "sway"]),
        (DUE, "c", "j.due <= clock {", "j.due < clock {", []),
        (PURSES, "c", "  total += n", "", ["open"]),
        (BAGS, "c", 'require i.holder == none else HELD "Held."', "", ["take"]),
        (FUSE + "\ninitially i: fuse == 0", "settles", "fuse -= 1", "bangs += 1", ["light"]),
        (RELAY + "\ninitially i: not a and not b", "settles", "{ b = false }", "{ b = false  a = true }", ["go"]),
        (LUCK.replace("+= 1", "= 1"), "range:hits", "hits = 1", "hits += 1", ["shoot", "shoot"]),
        (SPAWN, "c", 'require false else NO "No."', "", ["lay", "crack"]),
    ],
    ids=["clock", "turn state", "at rest", "sum", "count", "countdown", "chain", "dice", "spawned id"],
)
def test_a_claim_is_proved_and_its_fault_is_found(rules, claim, right, wrong, story):
    assert judge(rules, claim).verdict == "proved"
    finding = judge(rules.replace(right, wrong), claim)
    assert (finding.verdict, events(finding), finding.story.rolls) == ("broken", story, ())


def test_turns_without_events_cost_nothing():
    finding = judge("state fuse: Int in 0..3 = 3  on turn_end { fuse -= 1 }  initially i: fuse == 3", "range:fuse")
    assert (len(finding.story.turns), events(finding)) == (4, [])


def test_waiting_stands_in_for_an_event():
    rules = "state n: Int in 0..3 = 0  on turn_end { n += 1 }  event hurry() by gm { n += 9 }  initially i: n == 0"
    assert events(judge(rules, "range:n")) == []


def test_too_many_combinations_of_members_are_refused():
    members = ", ".join(f"m{number}" for number in range(40))
    rules = f"enum E {{ {members} }}\ninvariant c: all(a in E, b in E, c in E, d in E: a == b or c != d or a != b)"
    with pytest.raises(LorelawError, match="too large to prove") as caught:
        judge(rules, "c")
    assert caught.value.details[0].path == "game.law:3:1"


def test_a_story_follows_more_reactions_than_it_first_unrolls():
    rules = FUSE.replace("fuse -= 1", "fuse -= 1  bangs += 1") + "\ninitially i: fuse == 0 and bangs == 0"
    assert events(judge(rules + "\ninvariant c: bangs < 5", "c")) == ["light"]


def test_an_admin_is_bound_by_invariants_but_not_by_steps():
    rules = """state n: Int = 0  event fix(to_what: Int) by admin { n = to_what }
    invariant natural: n >= 0  step rises: n >= old(n)"""
    assert judge(rules, "rises").verdict == "proved"
    assert "admin" in judge(rules, "natural").message


def test_a_scenario_counts_as_a_story():
    deep = """state n: Int = 0
    event guess(k: Int) by gm { n = if k == (n * 7 + 3) % 1009 then n + 1 else 0 }
    initially i: n == 0
    possible c: n == 12"""
    turns = " ".join(f"turn {{ guess(k: {n * 7 + 3}) }}" for n in range(12))
    assert events(judge(f"{deep}\nscenario s {{ world {{}} {turns} }}", "c")) == ["guess"] * 12


def test_warnings_name_what_can_never_happen():
    rules = """machine Door { shut -> open, jammed  open -> shut }
    kind Room { door: Door = shut  haunted: Bool = false  lit: Bool = false }
    event open_door(r: Room) by gm { require r.door == shut else NO "No."  r.door = open }
    event close_door(r: Room) by gm { require r.door == open else NO "No."  r.door = shut }
    initially i: no(r in Room: r.haunted)
    invariant ghosts_like_the_dark: all(r in Room where r.haunted: not r.lit)
    invariant doors_are_doors: all(r in Room where r.door == open: r.door != jammed)"""
    report = check(game(rules), cache=False)
    assert report.passed
    assert [(warning.code, warning.message) for warning in report.warnings] == [
        ("empty_claim", "`ghosts_like_the_dark` says nothing there: `where r.haunted` can never hold."),
        ("unused_edge", "Nothing moves `Door` from `shut` to `jammed`."),
        ("unreachable_state", "Play never reaches `Door.jammed`, unless a world starts there."),
    ]
    assert [(each.source, each.target, each.rules) for each in report.transitions] == [
        ("shut", "open", ("open_door",)),
        ("shut", "jammed", ()),
        ("open", "shut", ("close_door",)),
    ]


@pytest.mark.parametrize(
    ("rest", "claim"),
    [
        (
            """state cursed: Bool = false visible if viewer.alive
            on turn_start { require not cursed else CURSED "No." }""",
            "secrecy:turn_start",
        ),
        (
            """state cursed: Bool = false
            on turn_end { require some(p in P: p.alive) or not cursed else CURSED "No." }""",
            "secrecy:turn_end",
        ),
    ],
)
def test_a_hooks_refusal_must_not_leak_to_a_sender_who_does_not_play(rest, claim):
    cast = """viewer P plays if self.alive  public kind P { public alive: Bool = true }
    event quit() by player { actor.alive = false }
    """
    assert judge(cast + rest, claim).verdict == "broken"
