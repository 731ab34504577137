"""What the prover assumes without proof, against play.

Each game has a claim that play shows to be false. `check` must not prove it, and does once one assumption is made too
strong. So each case also shows that comparing with play would catch that mistake.
"""

import dataclasses
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs import (
    finiteness,
    induction,
    lockstep,
    loop_invariants,
    scheduling,
    small_populations,
    turn_claims,
)
from lorelaw.compiler.prover.proofs.goals import STILL
from lorelaw.compiler.prover.smt import script, structure
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic import counting, loops, products, venn_regions
from lorelaw.compiler.prover.verdicts import strategy
from lorelaw.compiler.simulation.explore import explore
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import start_world
from tests.differential.haste import hurry
from tests.differential.secrets import find_leaks
from tests.runtime.game import bundle_of

HEAD = """
viewer P
public kind P { on: Bool = false  n: Int = 0 }
state a: Bool = false
state b: Bool = false
state bad: Bool = false
public state total: Int = 0
"""
NEVER_BAD = "invariant c: not bad"
CASES = []


def case(rules, claim="c", **state):
    def register(plant):
        CASES.append(pytest.param(HEAD + rules, claim, state, plant, id=plant.__name__))

    return register


@case(f"""
    event go() by gm {{ a = true  b = true }}
    when sooner if a {{ a = false  bad = b }}
    when later if b {{ b = false }}
    {NEVER_BAD}""")
def later_reactions_are_disabled_too(monkeypatch):
    def others_disabled(game, rule, facts):
        return [scheduling.disabled(each) for each in game.rules.reactions if each is not rule]

    monkeypatch.setattr(induction, "scheduling", others_disabled)


@case(f"""
    event go() by gm {{ for p in P {{ p.on = true }} }}
    when each(p: P) if p.on order by p.n {{ bad = some(q in P: q.on and q.n > p.n)  p.on = false }}
    {NEVER_BAD}""")
def the_greatest_order_fires_first(monkeypatch):
    least = scheduling._least_order
    monkeypatch.setattr(
        scheduling, "_least_order", lambda it: least(replace(it, order=ir.Arith("-", ir.Lit(0, ir.INT), it.order)))
    )


@case(f"when calm if a {{ a = false }}  event go() by gm {{ bad = a }}  {NEVER_BAD}", a=True)
def a_world_starts_at_rest(monkeypatch):
    monkeypatch.setattr(scheduling, "_follows_a_hook", lambda game, rule: True)


@case(f"on turn_start {{ }}  when calm if a {{ a = false }}  meta event go() by gm {{ bad = a }}  {NEVER_BAD}", a=True)
def a_meta_event_follows_a_hook(monkeypatch):
    monkeypatch.setattr(scheduling, "_follows_a_hook", lambda game, rule: isinstance(rule, ir.Event))


@case(f"""
    turn state done: Bool = false
    initially fresh: not a
    event arm() by gm {{ a = true }}
    when finish if a and not done {{ done = true }}
    event go() by gm {{ bad = a and not done }}
    {NEVER_BAD}""")
def resetting_turn_state_enables_no_reaction(monkeypatch):
    def at_rest(game):
        same = {name: getattr(game, name) for name in ("rules", "claims", "reads", "writes", "trigger_reads")}
        return scheduling.at_rest(SimpleNamespace(**same, turn_slots=()))

    monkeypatch.setattr(strategy, "at_rest", at_rest)


@case(f"""
    initially few: count(p in P) <= 2
    event join(p: new P) by gm {{ require count(q in P) < 3 else FULL "No."  create p {{}} }}
    event go() by gm {{ bad = count(p in P) > 2 }}
    {NEVER_BAD}""")
def creation_changes_nothing_that_initially_reads(monkeypatch):
    def immutable_facts(game):
        same = {name: getattr(game, name) for name in ("steps", "claims", "reads")}
        return scheduling.immutable_facts(SimpleNamespace(**same, writes=lambda rule: game.writes(rule) - {"P"}))

    monkeypatch.setattr(strategy, "immutable_facts", immutable_facts)


@case(f"turn state on: Bool = false  meta event go() by gm {{ bad = on }}  {NEVER_BAD}", on=True)
def a_meta_event_finds_turn_state_reset(monkeypatch):
    monkeypatch.setattr(Dependencies, "reset_before_use", property(lambda game: game.turn_slots))


@case(
    f"""
    turn state on: Bool = false
    initially excuse: a implies on
    event go() by gm {{ bad = a }}
    {NEVER_BAD}""",
    a=True,
    on=True,
)
def no_claim_reads_turn_state(monkeypatch):
    monkeypatch.setattr(Dependencies, "reset_before_use", property(lambda game: game.turn_slots))


@case(f"""
    state beats(p: P, q: P): Bool = false
    initially level: no(p in P, q in P: beats(p, q))
    def top(p: P): Bool = no(q in P: beats(q, p))
    event tie(p: P, q: P) by gm {{ require p != q else SAME "No."  beats(p, q) = true }}
    event go(p: P) by gm {{ bad = no(q in P: top(q)) }}
    {NEVER_BAD}""")
def a_circle_has_a_minimal_element(monkeypatch):
    def without_order(*given):
        return ir.Logic("or", has_minimal(*given).operands[:2])

    has_minimal = finiteness._has_minimal
    monkeypatch.setattr(finiteness, "_has_minimal", without_order)


@case("""
    state seen: Int = 0
    on turn_start(m: Int in 0..1) { seen = m  total = m }
    event go(m: Int in 0..1) by gm { total = m }
    turn c: total == seen""")
def events_share_the_envelope(monkeypatch):
    def with_envelope(universe, rule, state):
        _, envelope = hooks_only(universe, rule, state)
        return turn_claims.Run(universe, rule, state, turn_claims.Inputs(universe, rule, envelope)), envelope

    hooks_only = turn_claims._with_envelope
    monkeypatch.setattr(turn_claims, "_with_envelope", with_envelope)


@case("""
    event go(p: P, q: P) by gm { require not p.on and not q.on else ON "No."  p.on = true  q.on = true  total += 2 }
    invariant c: count(p in P: p.on) == total""")
def two_names_are_two_entities(monkeypatch):
    same = counting._same_point
    monkeypatch.setattr(counting, "_same_point", lambda one, other: same(one, other) if one[0].free else t.FALSE)


@case("""
    event go() by gm { shuffle(p in P) into p.n }
    step c: count(p in P: p.n <= 3) == 3""")
def a_shuffle_never_runs_short(monkeypatch):
    prefix = counting._prefix
    monkeypatch.setattr(counting, "_prefix", lambda shuffle, cut: prefix(shuffle, cut)._replace(value=cut))


@case("""
    event go() by gm { total = count(p in P: p.on) + count(p in P: p.n == 1) - count(p in P: p.on or p.n == 1) }
    event mark(p: P) by gm { p.on = true  p.n = 1 }
    invariant c: total == 0""")
def no_entity_is_in_every_set(monkeypatch):
    value = venn_regions._value
    monkeypatch.setattr(
        venn_regions, "_value", lambda it, case, *rest: 0 if all(case.values()) else value(it, case, *rest)
    )


@case("""
    event go() by gm { total = sum(p in P: 0 - p.n) + sum(p in P where p.on: p.n) }
    invariant c: total >= 0""")
def no_sum_is_negative(monkeypatch):
    monkeypatch.setattr(counting, "_sign", lambda added: t.at_most(t.ZERO, added.value))


# A story of one move would be found before a small population is thought of.
ARMED = "initially unarmed: not a  event arm() by gm { a = true }"


@case(f"{ARMED}  event go() by gm {{ if a {{ let q = new P {{}} }} }}  invariant c: count(p in P) <= 2")
def a_step_that_creates_needs_no_more_room(monkeypatch):
    room_for = small_populations.room_for
    monkeypatch.setattr(induction, "room_for", lambda game, rule, facts: room_for(game, STILL, facts))


COUNT_THEM = ARMED + " event go() by gm { if a { total = count(p in P) } }  invariant c: total <= 1"


@case(f"initially few: 3 > count(p in P)  {COUNT_THEM}")
def a_population_stays_below_its_limit(monkeypatch):
    limits = small_populations._limits
    monkeypatch.setattr(small_populations, "_limits", lambda *it: ((kind, most - 1) for kind, most in limits(*it)))


@case(f"initially few: count(p in P where p.n == 1) <= 1  {COUNT_THEM}")
def a_limit_on_some_entities_is_one_on_all(monkeypatch):
    monkeypatch.setattr(small_populations, "_whole_kind", lambda _, count: "P" if isinstance(count, ir.Quant) else None)


@case("event go() by gm { for p in P in order { total += 1 } }  invariant c: total <= 1")
def loop_invariants_need_no_proof(monkeypatch):
    monkeypatch.setattr(loop_invariants.Houdini, "_filter", lambda *_: None)
    monkeypatch.setattr(loop_invariants.Houdini, "_verify", lambda *_: True)


@case("event go() by gm { var seen = 0  for p in P in order { seen += 1 }  total = seen }  invariant c: total == 0")
def a_loop_changes_no_local(monkeypatch):
    def after_some_passes(summary, reached):
        return dataclasses.replace(havoc(summary, reached), env=dict(summary.entry.env))

    havoc = loops.LoopSummary._after_some_passes
    monkeypatch.setattr(loops.LoopSummary, "_after_some_passes", after_some_passes)


@case("event go() by gm { for p in P in order where p.on { total = (total + 1) % 3 } }", "secrecy:go")
def two_runs_have_the_same_passes(monkeypatch):
    monkeypatch.setattr(loops.LoopSummary, "has_bindings_of", lambda *_: t.TRUE)


@case("event go() by gm { for p in P in order { if p.on { reveal 1 to everyone  total = p.n % 2 } } }", "secrecy:go")
def a_pass_that_is_heard_tells_everything(monkeypatch):
    monkeypatch.setattr(lockstep.Lockstep, "_told", lambda *_: (t.FALSE, t.TRUE))


@case(
    """
    state word: Int = 0 visible if some(q in P: q.on)
    event go() by gm { for p in P { p.on = true } }
    event write() by gm { word = 1 - word }""",
    "secrecy:go",
)
def a_condition_of_sight_means_the_same_in_every_state(monkeypatch):
    monkeypatch.setattr(structure, "structure", lambda _: ())


@case(
    """
    event go() by gm { if some(p in P: p.on) { total = 1 } }
    event mark(p: P) by gm { p.on = true }""",
    "secrecy:go",
)
def a_search_has_the_same_result_in_every_state(monkeypatch):
    monkeypatch.setattr(structure, "structure", lambda _: ())


@case("event go(x: Int in 2..3, y: Int in 2..3) by gm { total = x * y }  invariant c: total != 6")
def a_product_is_one_of_its_factors(monkeypatch):
    monkeypatch.setattr(script, "_ABSTRACTIONS", script._ABSTRACTIONS.replace("(product a b)", "a"))


@case("""
    state few: Int in 0..2 = 0
    event more() by gm { few = 3 }
    event go(x: Int in 1..2) by gm { total = x * few }
    invariant c: total <= 4""")
def a_factor_stays_in_its_range(monkeypatch):
    def within(operand, values, result):
        return by_cases(t.greatest(t.ZERO, t.least(operand, t.integer(values[-1]))), values, result)

    by_cases = products._by_cases
    monkeypatch.setattr(products, "_by_cases", within)


@pytest.mark.parametrize(
    "reader",
    [
        "turn state x: Int = 0 visible if b  meta event peek() by gm { b = a }",
        "turn state x: Int = 0  on turn_start { let r = roll 1..3  total = r }",
    ],
    ids=["a view", "the replay of a refused turn"],
)
def test_turn_state_that_can_be_met_before_a_reset_may_start_with_any_value(reader):
    assert not Dependencies(bundle_of(HEAD + reader).rules).reset_before_use


@pytest.mark.parametrize(("rules", "claim", "state", "plant"), CASES)
def test_a_false_claim_is_proved_only_with_the_mistake(monkeypatch, rules, claim, state, plant):
    def verdict():
        (finding,) = check(bundle, cache=False, only=[claim]).findings
        return finding.verdict

    hurry(monkeypatch)
    bundle = bundle_of(rules)
    program = Program(bundle.rules)
    start = start_world(program, {"entities": {"P": {"p0": {}, "p1": {"n": 1}}}, "state": state})
    found = explore(program, start, 20)
    assert claim in (find_leaks(Random(0), bundle, found.states, []) if claim != "c" else found.broken)
    assert verdict() != "proved"
    plant(monkeypatch)
    assert verdict() == "proved"
