"""In random games, guards and remembered offers change nothing, and what a viewer reads follows from their view."""

from itertools import product
from random import Random

import pytest

from lorelaw.agents.service.replies.available_events import offers
from lorelaw.agents.service.replies.notices import notice_texts
from lorelaw.agents.service.replies.receipts import receipt
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.cache import LoadedBundle, LogEntryWithStates, OpenSession
from lorelaw.compiler.simulation.guards import rule_guards
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import encode
from lorelaw.runtime import queries, sparse_map
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.notices import notices
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import Refused, run_step
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, is_table
from tests.differential.games import random_game, seeds
from tests.differential.samples import changed_a_little, random_inputs, random_state, steps_of


@pytest.fixture(params=seeds(12))
def game(request, monkeypatch):
    monkeypatch.setattr(sparse_map, "_COPIED_WHOLE", 0)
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


def test_guards_pass_whatever_is_accepted(game):
    program, random = game
    for state, rule, args, actor, step in walk(program, random):
        chosen = {name: [value] for name, value in args.items()}
        passed = rule_guards(program, rule).solutions(state, {ir.ACTOR: actor}, lambda p, c=chosen: c[p.name])
        assert list(passed) == [args] or step is None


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
        live = OpenSession(None, game, state)
        lines = [notice_texts(live, "status", game.words("en"), who) for who in (GM, PUBLIC, *state.ids("P")[:2])]
        return lines, offers(live.sight(GM), Role("host"))

    kept = LoadedBundle(data)
    state = random_state(random, kept.program, most=4)
    for _ in range(40):
        state = changed_a_little(random, kept.program, state)
        assert shown(kept, state) == shown(LoadedBundle(data), state)


@pytest.mark.parametrize("seed", seeds(12))
def test_a_receipt_depends_on_the_views_alone(seed):
    game, random = LoadedBundle(encode(random_game(seed)[1])), Random(seed)
    program, entry = game.program, Entry("story", 0, 0, 0)
    before = random_state(random, program, most=3, density=0.6)
    tables = [slot for slot in program.rules.slots if is_table(slot)]
    # Rows that go back to their default are where a view and the truth can differ.
    after = before.apply((it.name, keys, it.default.value) for it in tables for keys in before.rows(it.name))
    for other, who in product([changed_a_little(random, program, after) for _ in range(25)], before.ids("P")[:2]):
        if Sight(program, after, who).view() == Sight(program, other, who).view():
            one, two = (
                receipt(LogEntryWithStates(entry, game, before, it), who, game.words("en")) for it in (after, other)
            )
            assert one == two
