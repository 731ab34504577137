"""The fast ways to sample and to evaluate, against the runtime."""

from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.runtime.claims import may_start
from tests.compiler.prover.infer.support import conditions, sampling

POST = """
enum Mood { calm, cross, gone }
kind Town { mood: Mood = calm  ally: Town? = none }
state road(a: Town, b: Town): Bool = false
state told(a: Town, b: Town): Bool = false
event tell(a: Town, b: Town) by gm { require road(a, b) and a.mood != gone else NO "No."  told(a, b) = true }
event anger(a: Town) by gm { require count(b in Town: told(b, a)) >= 2 else NO "No."  a.mood = cross }
event league(a: Town, b: Town) by gm { require told(a, b) and told(b, a) else NO "No."  a.ally = b }
when leave(a: Town) if a.mood == cross and a.ally != none { a.mood = gone }
initially roads: no(a in Town: road(a, a)) and all(a in Town, b in Town where road(a, b): road(b, a))
initially quiet: no(a in Town, b in Town: told(a, b)) and all(a in Town: a.mood == calm and a.ally == none)
invariant c: no(a in Town: a.mood == gone and a.ally == a)
possible true_by_road: all(a in Town, b in Town where told(a, b): road(b, a) and a != b)
possible true_two_told: all(a in Town where a.mood != calm: count(b in Town: told(b, a)) >= 2)
possible true_allied: all(a in Town where a.mood == gone: a.ally != none and told(a.ally, a))
possible false_nobody_leaves: no(a in Town: a.mood == gone)
possible false_some_stay: no(a in Town) or some(a in Town: a.mood != gone)
possible false_mutual: all(a in Town, b in Town where told(a, b): told(b, a))
"""
PURSES = """
kind P { coins: Int = 0  owes: P? = none  bid: Int? = none }
state pit(x: Int in 0..2): Bool = false
state at: Int in 0..2 = 0
event earn(p: P, n: Int in 1..3) by gm { p.coins += n  p.bid = n }
event lend(p: P, q: P) by gm { require p.coins > q.coins and not pit(at) else NO "No."  p.coins -= 1  q.owes = p }
event walk(x: Int in 0..2) by gm { pit(at) = true  at = x }
event hire(p: new P) by gm { create p {} }
invariant c: all(p in P where p.owes != none and p.bid != none: p.owes.coins >= -100 * p.bid)
"""


def test_the_masks_of_every_atom_agree_with_the_runtime():
    with sampling(PURSES) as (context, part, reachable, budget):
        table = reachable.samples.table
        tests = [goal.test for goal in part.goals]
        atoms = Vocabulary(context.game, context.program, part.places, tests, part.rules, table, budget).up_to(2)
        assert len(atoms) > 100
        # The second pass extends masks that the first has cached.
        for _ in range(2):
            for number in (0, len(table.states) // 2, len(table.states) - 1):
                for atom in atoms:
                    for positions, value in atom.evaluate(context.program, table.states[number]):
                        assert table.masks(atom)[positions] >> number & 1 == value, atom
            reachable.samples.walk(30)


def test_parallel_simulation_reaches_deep_states_and_only_reachable_ones():
    with sampling(POST) as (context, _, reachable, _):
        assert reachable.add_batch(reachable.samples.table.states[0])
        held = {name: reachable.tables[0].always(test) for name, test in conditions(context).items()}
    assert held == {name: name.startswith("true") for name in held}


def test_parallel_simulation_declines_numbers():
    with sampling(PURSES) as (_, _, reachable, _):
        assert not reachable.add_batch(reachable.samples.table.states[0])


def test_bounded_model_checking_refutes_only_what_is_false():
    with sampling(POST) as (context, _, reachable, _):
        tests = conditions(context)
        assert reachable.add_violating_trace(tests["false_mutual"])
        assert not reachable.add_violating_trace(tests["true_by_road"])


def test_starting_worlds_are_dense_varied_and_allowed():
    with sampling(POST + "initially crowd: count(a in Town) >= 4") as (context, _, reachable, _):
        worlds = [reachable.starts.draw({"Town": size}) for size in (1, 2, 5, 5, 5, 5, 5, 5)]
        assert all(may_start(context.program, world) for world in worlds)
        assert reachable.starts.universes()[0] == {"Town": 4}
    assert len({world.frozen() for world in worlds}) > 3
    assert max(len(world.rows("road")) for world in worlds) >= 10
