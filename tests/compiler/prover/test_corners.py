"""Verdicts and stories that must not depend on names, layout or where the search happens to stop."""

import pytest

from lorelaw.compiler.prover.counterexamples.stories import trace_of
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.predicate_mining import mined
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.turns import play_turn
from tests.compiler.prover.support import events, game, judge


@pytest.mark.parametrize(
    "rules",
    [
        "def f(): Int in 0..3 = {}",
        "def f(): Int in 0..3? = {}",
        "def f(n: Int in 0..3): Int = n  invariant c: f({}) > 0",
        "def f(s: set of Int in 0..3): Bool = 1 in s  invariant c: f({{1, {}}})",
        "action a(n: Int in 0..3) {{}}  event e() by gm {{ a({}) }}",
        "action a() {{ let k: Int in 0..3 = {} }}",
        "event e() by gm {{ let k: Int in 0..3 = {} }}",
    ],
)
def test_a_constant_outside_its_range_is_refused(rules):
    game(rules.format("1 + 2"))
    with pytest.raises(LorelawError, match=r"4 is outside `Int in 0\.\.3`\.$"):
        game(rules.format("2 + 2"))


def test_a_callers_constant_is_not_held_to_a_range_that_it_may_never_reach():
    rules = """state x: Int = 0  action a(n: Int) { if n <= 3 { let k: Int in 0..3 = n  x = k } }
    event e() by gm { a(9) }  step c: x == old(x)"""
    assert judge(rules, "c").verdict == "proved"


ROOMS = """kind R {{}}  kind P {{ r: R }}
event move(who: P, into: R) by gm {{ require {} else FULL "Full."  who.r = into }}
invariant c: all(r in R: count(p in P: p.r == r) <= 2)"""


@pytest.mark.parametrize("total", ["count(q in P: q.r == into)", "count(q in P: into == q.r)"])
def test_a_total_is_known_in_other_words(total):
    assert judge(ROOMS.format(f"{total} < 2"), "c").verdict == "proved"
    assert judge(ROOMS.format(f"{total} < 3"), "c").verdict == "broken"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("count(k in K: t(k, a) and not t(k, b))", "count(k in K: t(k, b) and not t(k, a))"),
        ("count(k in K: t(k, a) and t(k, a))", "count(k in K: t(k, a) and t(k, b))"),
        ("count(k in K: some(j in K: t(k, j)))", "count(j in K: some(k in K: t(k, j)))"),
    ],
)
def test_totals_that_differ_in_where_their_variables_stand_are_told_apart(one, other):
    rules = f"""kind K {{}}  state t(x: K, y: K): Bool = false  event e() by gm {{}}
    step c: all(a in K, b in K: {one} == {other})"""
    assert judge(rules, "c").verdict == "broken"


def test_a_safe_word_that_jams_the_reactions_breaks_settles():
    rules = """viewer P  public kind P {}  state go: Bool = false  state n: Int = 0  initially i: not go
    meta unblockable event stop() by player { go = true }  when r() if go { n = 1 - n }"""
    finding = judge(rules, "settles")
    assert (finding.verdict, events(finding)) == ("broken", ["stop"])
    assert "`stop` commits without them" in finding.message


CLOCK = "state n: Int = 0  state clock: Int = 0  on turn_end { clock += 1 }  initially i: n == 0 and clock == 0\n"


@pytest.mark.parametrize(
    ("rules", "story"),
    [
        (
            CLOCK + 'event slow() by gm { n += 1 }  event night() by gm { require clock >= 4 else DAY "Day."  n += 3 }'
            "invariant c: n < 3",
            ["night"],
        ),
        (
            "kind P {}  state n: Int = 0  initially i: n == 0  invariant c: n < 6"
            " event muster() by gm { n = count(p in P) }  event hire() by gm { n += 2 }",
            ["muster"],
        ),
    ],
    ids=["a wait first", "a crowd"],
)
def test_the_story_with_the_fewest_events_may_take_more_turns_or_entities(rules, story):
    finding = judge(rules, "c")
    assert (events(finding), finding.story.shortest) == (story, True)


def test_a_story_whose_event_a_long_wait_would_save_is_not_called_shortest():
    rules = CLOCK + "event jump() by gm { clock += 20 }  invariant c: clock < 20"
    finding = judge(rules, "c")
    assert (events(finding), finding.story.shortest) == (["jump"], False)


@pytest.mark.parametrize(
    "body",
    [
        'require s or o else N "n" require o else N "n"',
        'require s or o else N "n"\nrequire o else N "n"',
        "ask(s or o) ask(o)",
    ],
    ids=["one line", "two lines", "one action"],
)
def test_which_require_fails_leaks_wherever_it_is_written(body):
    rules = f"""viewer P  public kind P {{}}  state s: Bool = false  public state o: Bool = false
    action ask(ok: Bool) {{ require ok else N "n" }}  event e() by player {{ {body} }}"""
    finding = judge(rules, "secrecy:e")
    assert finding.verdict == "broken"
    assert "require openly(" in finding.help


@pytest.mark.parametrize(
    ("body", "verdict"), [("h = openly(s)  p = s", "proved"), ("if openly(s > 0) { h = 1 }  p = s", "broken")]
)
def test_openly_excuses_a_value_for_the_whole_step(body, verdict):
    rules = f"state s: Int = 0  state h: Int = 0  public state p: Int = 0  event e() by gm {{ {body} }}"
    assert judge(rules, "secrecy:e").verdict == verdict


STREAK = """state n: Int = 0  initially i: n == 0  invariant c: n < 5
event e() by gm {{ let a = roll 1..{} n = if a >= {} then n + 1 else 0 }}"""


def test_a_seed_is_found_where_any_of_several_faces_will_do():
    rules = STREAK.format(100, 88)
    story, program = judge(rules, "c").story, Program(game(rules).rules)
    state, seed, turns = trace_of(program, story, {})
    for turn in turns:
        state = play_turn(program, state, turn, SeededDice(seed)).after
    assert (story.seeded, state.get("n", ())) == (True, 5)


def test_a_story_without_a_seed_says_so():
    story = judge(STREAK.format(1000, 1000), "c").story
    assert (story.seeded, story.rolls) == (False, ((1000,),) * 5)


def test_only_an_admins_turn_has_a_reason():
    rules = """state x: Int = 0  initially i: x == 0  invariant c: x >= 0
    event go() by gm { x = 1 }  event fix() by admin { if x == 1 { x = -1 } }"""
    story = judge(rules, "c").story
    assert ["--role admin" in turn.get("reason", "") for turn in story.turns] == [False, True]
    assert len(trace_of(Program(game(rules).rules), story, {}).turns) == 2


@pytest.mark.parametrize(
    ("rules", "claim", "verdict"),
    [
        ("kind P {}  state king: P  initially i: no(p in P)", "start", "broken"),
        ("kind P {}  kind Hat { owner: P }  initially i: no(p in P) and some(h in Hat)", "start", "broken"),
        ("kind Card {}  initially i: count(c in Card) == 52", "start", "proved"),
        pytest.param(
            "kind P { seated: Bool = false }  state seats: Int = 5  initially i: seats == 5"
            " event sit() by gm { for p in P { p.seated = true } }  invariant c: count(p in P: p.seated) <= seats",
            "c",
            "broken",
            marks=pytest.mark.slow,
        ),
    ],
    ids=["a global", "a field", "a deck", "six players"],
)
def test_worlds_that_need_an_entity_or_many(rules, claim, verdict):
    assert judge(rules, claim).verdict == verdict


def test_a_helper_may_be_about_what_pays_for_a_new_entity():
    rules = """kind P { c: Int in 0..100 = 0 }  state bank: Int = 100  initially i: bank == 100
    event give(a: P, b: P, n: Int in 1..100) by gm { require a.c >= n else POOR "Poor."  a.c -= n  b.c += n }
    event mint(p: new P, n: Int in 0..100) by gm { require bank >= n else DRY "Dry."  bank -= n  create p { c: n } }
    invariant total: bank + sum(p in P: p.c) == 100"""
    assert judge(rules, "range:P.c").verdict == "proved"


def test_a_leak_by_the_reset_of_turn_state_that_takes_many_turns_to_reach():
    rules = """public turn state shown: Bool = false  state word: Int = 0 visible if not shown  public state n: Int = 0
    initially i: n == 0 and not shown
    event tick() by gm { n += 1 }
    event hide() by gm { require n >= 5 else EARLY "No."  uncover word  shown = true }"""
    assert judge(rules, "secrecy:turn_start").verdict == "unproved"


def test_a_small_population_is_not_written_out_for_very_many_variables():
    binders, added = ", ".join(f"{name} in P" for name in "abdefghijk"), " + ".join(f"{it}.n" for it in "bdefghijk")
    rules = f"""kind P {{ n: Int = 0 }}  state armed: Bool = false  state bad: Bool = false
    invariant few: count(p in P) <= 6  initially i: not armed  event arm() by gm {{ armed = true }}
    event go() by gm {{ if armed {{ bad = some({binders}: a.n == {added}) }} }}  invariant c: not bad"""
    assert judge(rules, "c").verdict == "broken"


def test_two_quantifiers_may_give_one_name_different_kinds():
    rules = """kind Cat { fed: Bool = false }  kind Dog { out: Bool = false }
    invariant c: all(a in Cat: a.fed == true) or all(a in Dog: a.out == true)"""
    bundle = game(rules)
    found = mined(Dependencies(bundle.rules), Program(bundle.rules), [bundle.rules.claims[0].test], [])
    kinds = {(each.sorts[0].name, each.expr.left.slot) for each, _ in found if each.sorts}
    assert kinds == {("Cat", "Cat.fed"), ("Dog", "Dog.out")}
