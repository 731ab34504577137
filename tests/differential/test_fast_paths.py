"""Each fast path of the runtime gives what the reference evaluator does.

| Fast path | Threshold | Reached by |
|---|---|---|
| The query index, and loops that skip bindings | `queries.FEW` | Random worlds |
| A table's layers, indexes and list of ids | `table._COPIED_WHOLE`, and a square root of it in writes | Random worlds |
| Pruned `on change`; remembered claims, reactions and notices; changes in a view | None | Random games |
| Remembered answers of a `def` | `expressions._MOST_ANSWERS` | `CROWDED` |
| Calls that the index looks into | `narrowing._MOST_EXPANSIONS` | `CROWDED` |
| The lines of cached notices | `noticeboard._LINES_PER_NOTICE` | `CROWDED` |
"""

from collections import Counter
from math import isqrt
from random import Random
from types import SimpleNamespace

import pytest

from lorelaw.agents.service.replies import notices
from lorelaw.agents.service.sessions.cache import LoadedBundle
from lorelaw.compiler.frontend import on_change
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import every_rule, kind_of
from lorelaw.runtime import expressions, queries, query_planner, sparse_map, state, statements
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility import view_diff
from tests.differential.fast_paths import Metered, Mismatch, TooCostly, Walk, compare_game
from tests.differential.games import seeds
from tests.differential.large_games import compile_both_ways, large_game, large_world, random_arguments
from tests.differential.reference import OLD, Refusal, Step
from tests.differential.tabletop import LargeTabletopWriter

CROWDED = "\n".join(
    [
        'game crowded version "1.0.0"',
        "viewer P",
        "public kind P { public n: Int = 0  awake: Bool = false visible if viewer == self }",
        "public state ahead: Int = 0",
        "def leads(a: P, b: P): Bool = some(k in {a.n, b.n}: k > b.n)",
        "def high0(p: P): Bool = p.n == 3",
        *(f"def high{n + 1}(p: P): Bool = high{n}(p) or (p.n == {n} and high{n}(p))" for n in range(7)),
        "event bump(p: P) by gm { p.n += 1  ahead = count(q in P: high7(q)) }",
        'remind everyone_is_listed(p: P) if true "{p} {p.n}"',
        'status own if viewer.awake "{viewer.n}"',
    ]
)


def compare_games(numbers):
    tally = Counter()
    for seed in numbers:
        compare_game(seed, tally)
    return tally


def test_random_play_in_large_worlds():
    tally = compare_games(seeds(4))
    print(dict(tally))
    assert min(tally[what] for what in ("refused", "claims", "views", "notices", "cached notices")) > 0
    assert tally["steps left out"] * 5 < tally["steps"]


def test_random_play_with_dice_picks_and_numeric_keys(monkeypatch):
    monkeypatch.setattr(queries, "FEW", 0)
    tally = Counter()
    for seed in seeds(6):
        _, bundle, unpruned = large_game(seed, LargeTabletopWriter)
        Walk(Random(seed), LoadedBundle(encode(bundle)), unpruned, tally, sizes={"P": 4, "T": 3}).run(30)
    assert min(tally["steps"], tally["refused"], tally["out of bounds"], tally["views"]) > 0


@pytest.mark.parametrize("seed", seeds(4))
def test_random_play_with_every_threshold_lowered(seed, monkeypatch):
    """In small worlds the reference can afford every comparison."""
    for module, name, low in [
        (queries, "FEW", 0),
        (sparse_map, "_COPIED_WHOLE", 0),
        (expressions, "_MOST_ANSWERS", 2),
        (query_planner, "_MOST_EXPANSIONS", 1 + seed % 3),
        (state, "_MOST_CACHED", 1 + seed % 3 * 4),
        (notices, "_LINES_PER_NOTICE", 3),
    ]:
        monkeypatch.setattr(module, name, low)
    (_, bundle, unpruned), tally = large_game(seed), Counter()
    Walk(Random(seed), LoadedBundle(encode(bundle)), unpruned, tally, sizes={"P": 4, "T": 3}).run(30)
    assert tally["steps"]


def test_a_world_past_the_largest_thresholds():
    assert query_planner._MOST_EXPANSIONS < 2**7
    (bundle, unpruned), tally = compile_both_ways(CROWDED), Counter()
    game = LoadedBundle(encode(bundle))
    walk = Walk(Random(0), game, unpruned, tally, sizes={"P": notices._LINES_PER_NOTICE + 5}, fuel=10**7)
    for _ in range(2):
        walk.run(1)
        walk.compare_cached_notices("gm", "remind")
        for who in walk.state.ids("P")[:3]:
            walk.compare_cached_notices(who, "status")
    some = walk.state.ids("P")[: isqrt(expressions._MOST_ANSWERS) + 1]
    call = ir.Call("leads", (ir.Var("a"), ir.Var("b")))
    pairs = [{"a": a, "b": b} for a in some for b in some]
    expected = [walk.state.get("P.n", (env["a"],)) > walk.state.get("P.n", (env["b"],)) for env in pairs]
    assert [game.program.compile(call)(walk.state, env) for env in pairs * 2] == expected * 2
    assert (tally["steps"], len(walk.state.answers)) == (2, expressions._MOST_ANSWERS)


class Recording(Metered):
    """Notes each slot and kind that evaluation looks at."""

    def __init__(self, rules):
        super().__init__(rules)
        self.looked_at = set()

    def read(self, world, slot, keys):
        self.looked_at.add(slot)
        return super().read(world, slot, keys)

    def domain(self, of, world):
        self.looked_at |= {kind_of(of)} - {None}
        return super().domain(of, world)

    def sees_entity(self, world, viewer, kind, entity):
        self.looked_at.add(kind)
        return super().sees_entity(world, viewer, kind, entity)


@pytest.mark.parametrize("writer", [None, LargeTabletopWriter])
@pytest.mark.parametrize("seed", seeds(4))
def test_the_effect_analysis_covers_what_is_really_read_and_written(seed, writer):
    rules, random, dice = large_game(seed, writer)[1].rules, Random(seed), SeededDice(0)
    program, compared = Program(rules), 0
    for rule in [rule for rule in every_rule(rules) if not isinstance(rule, ir.Reaction)] * 4:
        world = large_world(random, Metered(rules), dice, sizes={"P": 3, "T": 2})
        args, actor = random_arguments(random, Metered(rules), world, rule, dice)
        try:
            step = Step(Recording(rules), world, rule, args, dice, actor)
            assert step.reference.looked_at <= program.reads(rule)
            changed = {slot for (slot, _), _ in step.world.values.items() - world.values.items()}
            created = {kind for kind, _ in step.world.entities - world.entities}
            assert changed | created <= write_set(rule.body, new_fields=True)
            for claim in rules.claims:
                (reference := Recording(rules)).value(claim.test, step.world, {OLD: step.old, ir.ACTOR: actor})
                assert reference.looked_at <= program.reads(claim.test)
        except (Refusal, TooCostly):
            continue
        compared += 1
    assert compared


def index_skips_new_entities(monkeypatch):
    monkeypatch.setattr(
        query_planner._Planner, "_in_old_state", lambda _, source: lambda state, env: source(env[OLD], env)
    )


def drawn_ids_ignore_new_arguments(monkeypatch):
    monkeypatch.setattr(statements, "kind_of", lambda _: None)


def pruning_overlooks_creation(monkeypatch):
    def assigned(statements, **_):
        return {place for place in write_set(statements) if place not in ("P", "T")}

    monkeypatch.setattr(on_change, "write_set", assigned)


def notices_overlook_a_change_of_sight(monkeypatch):
    monkeypatch.setattr(
        notices, "seen_changes", lambda _, then, now, who: SimpleNamespace(places=now.changed_since(then))
    )


def views_overlook_a_change_of_sight(monkeypatch):
    monkeypatch.setattr(view_diff, "shifted_by", lambda *_: set())


def an_index_overlooks_recent_writes(monkeypatch):
    find = sparse_map.SparseMap.find
    monkeypatch.setattr(
        sparse_map.SparseMap, "find", lambda self, *args: find(sparse_map.SparseMap(self.default, self._base), *args)
    )


PLANTED = [
    (index_skips_new_entities, 28),
    (drawn_ids_ignore_new_arguments, 7),
    (pruning_overlooks_creation, 9),
    (notices_overlook_a_change_of_sight, 83),
    (views_overlook_a_change_of_sight, 0),
    (an_index_overlooks_recent_writes, 41),
]


@pytest.mark.parametrize(("plant", "first"), PLANTED)
def test_a_bug_planted_in_a_fast_path_is_caught(monkeypatch, request, plant, first):
    """The search starts at a seed known to show the bug, to save time."""
    plant(monkeypatch)
    large_game.cache_clear()
    request.addfinalizer(large_game.cache_clear)
    with pytest.raises(Mismatch):
        compare_games(range(first, first + 300))
