"""Satisfiability of the initial conditions: the claims `start` and `world:NAME`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import sizes_for
from lorelaw.compiler.prover.counterexamples.start_worlds import invent_start
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import Goal, for_all, start_conditions
from lorelaw.compiler.prover.proofs.induction import implied
from lorelaw.compiler.prover.report import Finding, Story
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import row_of
from lorelaw.runtime.claims import may_start
from lorelaw.runtime.state import State
from lorelaw.runtime.worlds import dump_world, start_world

_LARGEST_START = 120


class Starts:
    """The worlds that a game may start from."""

    def __init__(self, context: CheckContext, worlds: Mapping[str, Document]) -> None:
        self._context = context
        self._worlds: dict[str, State | LorelawError] = {}
        for name, world in worlds.items():
            try:
                self._worlds[name] = start_world(context.program, world)
            except LorelawError as error:
                self._worlds[name] = error
        self.named = {name: each for name, each in self._worlds.items() if isinstance(each, State)}
        self.own = list(self.named.values())

    @cached_property
    def any(self) -> State | None:
        """One of the game's own, or else the smallest that z3 finds."""
        game, program = self._context.game, self._context.program
        if self.own:
            return self.own[0]
        complete = all(slot.default or slot.owner for slot in game.rules.slots)
        if complete and may_start(program, program.blank):
            return program.blank
        invented = (invent_start(self._context, each, full=False) for each in _growing_sizes(game))
        return next((each for each in invented if each and may_start(program, each)), None)

    @cached_property
    def many(self) -> list[State]:
        """The game's own, and some of z3's in which there is something of every kind."""
        game = self._context.game
        sizes = sizes_for(game, [], game.steps)
        shapes = [sizes] if self.own else [sizes, dict.fromkeys(sizes, 1)]
        invented = (invent_start(self._context, shape, full=True) for shape in shapes)
        return [*self.own, *filter(None, invented)] or [*filter(None, [self.any])]

    def findings(self, wanted: Callable[[str], bool]) -> Iterator[Finding]:
        at = self._context.game.rules.at
        if wanted("start") and self.any:
            yield Finding("start", "proved", at, story=Story(dump_world(self._context.program, self.any), 0, (), True))
        elif wanted("start"):
            yield self._no_start()
        for name, world in self._worlds.items():
            if not wanted(f"world:{name}"):
                continue
            if isinstance(world, State):
                yield Finding(f"world:{name}", "proved", at)
            else:
                told = tuple(f"{detail.path}: {detail.message}" for detail in world.details)
                yield Finding(f"world:{name}", "broken", at, world.message, "Mend the world, or the claim.", told)

    def _no_start(self) -> Finding:
        context, game = self._context, self._context.game
        nothing = [Goal("start", "invariant", ir.FALSE)]
        references = _references(game)
        conflict = [*references, *start_conditions(game)]
        if not implied(context, nothing, conflict):
            message = "No world was found that meets every `initially` and every invariant."
            return Finding("start", "unproved", game.rules.at, message, "Give the game a world that may start.")
        for condition in list(conflict):
            rest = [each for each in conflict if each is not condition]
            conflict = rest if implied(context, nothing, rest) else conflict
        claims = [claim for claim in game.rules.claims if any(claim.test is each.test for each in conflict)]
        names = " and ".join(f"`{claim.id}`" for claim in claims)
        needed = " and ".join(f"`{references[each]}`" for each in conflict if each in references)
        since = f", since {needed} must name an entity" if needed else ""
        message = f"No world can start: {names} cannot {'hold together' if claims[1:] else 'hold'}{since}."
        return Finding(
            "start", "broken", claims[0].at, message, "Until a world can start, the other claims say nothing."
        )


def _growing_sizes(game: Dependencies) -> Iterator[dict[str, int]]:
    conditions = start_conditions(game)
    yield from (sizes_for(game, conditions, [], extra) for extra in (0, 3, 9))
    # A start may count up to more than a story has room for, such as a deck of cards.
    if (large := sizes_for(game, conditions, [], most=_LARGEST_START)) != sizes_for(game, conditions, []):
        yield large


def _references(game: Dependencies) -> dict[Goal, str]:
    """For each slot that must name an entity, that there is one. A proof knows that only of the slots that it reads."""
    found = {}
    for slot in game.rules.slots:
        if isinstance(slot.type, ir.KindType):
            named = ir.Quant("some", (ir.Binder(" ", slot.type),), ir.Compare("==", ir.Var(" "), row_of(slot)))
            found[Goal("", "invariant", for_all(slot.keys, named))] = slot.name
    return found
