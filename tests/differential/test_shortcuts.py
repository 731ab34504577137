"""Each shortcut that the runtime takes gives what the long way round would, in random games."""

from itertools import product
from random import Random

import pytest

from lorelaw.agents.service.library import Game, Live, Moment
from lorelaw.agents.service.noticeboard import notice_texts
from lorelaw.agents.service.offers import offers
from lorelaw.agents.service.receipts import receipt
from lorelaw.agents.service.roles import Role
from lorelaw.compiler.play.guards import rule_guards
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.runtime import queries, table
from lorelaw.runtime.claims import holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.notices import notices
from lorelaw.runtime.program import Program
from lorelaw.runtime.seen import UNSEEN, seen_changes
from lorelaw.runtime.steps import Refused, run_step
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.turns import enabled
from lorelaw.runtime.views import GM, PUBLIC, Sight, is_table
from tests.differential.games import random_game, seeds
from tests.differential.samples import changed_a_little, random_inputs, random_state, rows, steps_of


@pytest.fixture(params=seeds(12))
def game(request, monkeypatch):
    monkeypatch.setattr(table, "_COPIED_WHOLE", 0)
    monkeypatch.setattr(queries, "FEW", 0)
    return Program(random_game(request.param)[1].rules), Random(request.param)


def walk(program, random, length=12):
    """Steps one after another, each as its inputs and its result, which is None if it was refused."""
    state = random_state(random, program, most=5, density=random.choice([0.15, 0.6]))
    for _ in range(length):
        rule = random.choice(steps_of(program.rules))
        args, actor = random_inputs(random, program, state, rule, mistakes=0)
        named = [(ir.KindType("P"), actor), *((param.type, args[param.name]) for param in rule.params if not param.new)]
        absent = any(isinstance(of, ir.KindType) and id_ and not state.exists(of.name, id_) for of, id_ in named)
        taken = any(state.exists(param.type.name, args[param.name]) for param in rule.params if param.new)
        if absent or taken or (isinstance(rule, ir.Reaction) and not program.evaluate(rule.test, state, args)):
            continue
        step = attempt(program, state, rule, args, actor)
        yield state, rule, args, actor, None if isinstance(step, str) else step
        state = state if isinstance(step, str) else step.after


def attempt(program, state, rule, args, actor):
    try:
        return run_step(program, state, rule, args, SeededDice(0), actor)
    except Refused as refusal:
        return f"{refusal.code} {refusal.message}"


def test_indexes_and_remembered_answers_change_nothing(game, monkeypatch):
    program, random = game

    def results(program, state, rule, args, actor):
        step = attempt(program, state, rule, args, actor)
        if isinstance(step, str):
            return step
        claims = [holds(program, claim, step.after, step.old, actor) for claim in program.rules.claims]
        views = [Sight(program, step.after, who).view() for who in (PUBLIC, *step.after.ids("P")[:1])]
        return step, claims, views, enabled(program, step.after)

    for state, *inputs, _ in walk(program, random):
        quick = results(program, state, *inputs)
        with monkeypatch.context() as patch:
            patch.setattr(queries, "FEW", 1000)
            assert results(Program(program.rules), program.blank.decode(state.encode()), *inputs) == quick


def test_guards_pass_whatever_is_accepted(game):
    program, random = game
    for state, rule, args, actor, step in walk(program, random):
        chosen = {name: [value] for name, value in args.items()}
        passed = rule_guards(program, rule).solutions(state, {ir.ACTOR: actor}, lambda p, c=chosen: c[p.name])
        assert list(passed) == [args] or step is None


def flat_view(program, state, who):
    """The entities and the places of a view, by asking about each."""
    sight = Sight(program, state, who)
    entities = {(kind, id_) for kind in program.kinds for id_ in state.ids(kind) if sight.sees_entity(kind, id_)}
    places = {
        (slot.name, keys): sight.value(slot.name, keys)
        for slot in program.rules.slots
        for keys in rows(program, state, slot)
        if sight.sees(slot.name, keys) and not (is_table(slot) and state.get(slot.name, keys) == slot.default.value)
    }
    assert places == {(slot, keys): value for slot in program.slots for keys, value in sight.places(slot).items()}
    return entities, places


def test_what_is_seen_to_change_is_the_difference_between_two_views(game):
    program, random = game
    steps = [step for *_, step in walk(program, random, 6) if step]
    for step in steps:
        for who in (GM, PUBLIC, *step.after.ids("P")[-2:]):
            earlier = who if who == GM or step.before.exists("P", who) else PUBLIC
            (had, then), (has, now) = flat_view(program, step.before, earlier), flat_view(program, step.after, who)
            changes = {}
            for name, keys in {*then, *now}:
                blank = program.slots[name].default.value if is_table(program.slots[name]) else UNSEEN
                sides = (then.get((name, keys), blank), now.get((name, keys), blank))
                if sides[0] != sides[1]:
                    changes[name, keys] = sides
            seen = seen_changes(program, step.before, step.after, who)
            assert (set(seen.appeared), set(seen.vanished)) == (has - had, had - has)
            assert {change[:2]: change[2:] for change in seen.changes} == changes


def test_a_status_depends_on_the_view_alone(game):
    program, random = game
    state = random_state(random, program, most=4)
    for other, who in product([changed_a_little(random, program, state) for _ in range(8)], state.ids("P")[:2]):
        if Sight(program, state, who).view() == Sight(program, other, who).view():
            assert notices(program, state, "status", who) == notices(program, other, "status", who)


@pytest.mark.parametrize("seed", seeds(12))
def test_what_is_remembered_of_earlier_states_changes_no_notice_and_no_offer(seed):
    data, random = encode(random_game(seed)[1]), Random(seed)

    def shown(game, state):
        live = Live(None, game, state)
        lines = [notice_texts(live, "status", game.words("en"), who) for who in (GM, PUBLIC, *state.ids("P")[:2])]
        return lines, offers(live.sight(GM), Role("host"))

    kept = Game(data)
    state = random_state(random, kept.program, most=4)
    for _ in range(40):
        state = changed_a_little(random, kept.program, state)
        assert shown(kept, state) == shown(Game(data), state)


@pytest.mark.parametrize("seed", seeds(12))
def test_a_receipt_depends_on_the_views_alone(seed):
    game, random = Game(encode(random_game(seed)[1])), Random(seed)
    program, entry = game.program, Entry("story", 0, 0, 0)
    before = random_state(random, program, most=3, density=0.6)
    tables = [slot for slot in program.rules.slots if is_table(slot)]
    # Rows that go back to their default are where a view and the truth can differ.
    after = before.apply((it.name, keys, it.default.value) for it in tables for keys in before.rows(it.name))
    for other, who in product([changed_a_little(random, program, after) for _ in range(25)], before.ids("P")[:2]):
        if Sight(program, after, who).view() == Sight(program, other, who).view():
            one, two = (receipt(Moment(entry, game, before, it), who, game.words("en")) for it in (after, other))
            assert one == two
