"""Starting worlds for a game that cannot be played in small ones, such as one that deals six cards to each player."""

from collections.abc import Iterator, Mapping

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_affordable
from lorelaw.compiler.prover.counterexamples.start_worlds import invent_start
from lorelaw.compiler.simulation.traces import erasure
from lorelaw.runtime.claims import may_start
from lorelaw.runtime.state import State

_MOST_WORLDS = 2
_MOST_ENTITIES = 120
"""Of one kind. Beyond that, clauses about pairs of entities take too long to evaluate."""


def large_worlds(context: CheckContext, sizes: Mapping[str, int]) -> Iterator[State]:
    """The game's own worlds that exceed `sizes`, and others with an entity fewer or more.

    Without those others, "there are three players" would seem to be an invariant.
    """
    program, game = context.program, context.game
    counted = [(world, {kind: len(world.ids(kind)) for kind in game.kinds}) for world in context.worlds]
    larger = [
        (world, counts)
        for world, counts in counted
        if any(size < counts[kind] <= _MOST_ENTITIES for kind, size in sizes.items())
    ]
    for world, counts in larger[:_MOST_WORLDS]:
        yield world
        for kind in sizes:
            erasures = (erasure(program, world, kind, entity) for entity in reversed(world.ids(kind)))
            smaller = world.apply(next(filter(None, erasures), ()))
            if may_start(program, smaller):
                yield smaller
        more = {kind: count + 1 for kind, count in counts.items()}
        if is_affordable(game, more) and (invented := invent_start(context, more, full=True)):
            yield invented
