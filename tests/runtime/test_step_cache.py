"""A search finds the same stories whether or not steps are memoised."""

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.simulation.guided_search import hunt
from lorelaw.runtime.program import Program
from lorelaw.runtime.step_cache import StepCache
from lorelaw.runtime.worlds import start_world


def test_memoised_steps_change_no_story():
    bundle, found = compile_game("masquerade"), []
    goals = [f"fires:{rule.name}" for rule in (*bundle.rules.events, *bundle.rules.reactions)]
    for cache in (None, StepCache()):
        program = Program(bundle.rules)
        program.step_cache = cache
        stories = hunt(program, [start_world(program, bundle.worlds["ball"])], goals, [], 1, 600)
        found.append({goal: (trace.seed, trace.turns) for goal, trace in stories.items()})
    assert len(found[0]) > 5
    assert found[0] == found[1]
    assert cache._entries
