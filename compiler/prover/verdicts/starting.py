"""`start` and `world:NAME`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from lorelaw.compiler.prover.desk import Desk
from lorelaw.compiler.prover.proofs.goals import Goal, start_conditions
from lorelaw.compiler.prover.proofs.induction import implied
from lorelaw.compiler.prover.report import Finding, Story
from lorelaw.compiler.prover.stories.scope import sizes_for
from lorelaw.compiler.prover.stories.starts import invent_start
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import may_start
from lorelaw.runtime.state import State
from lorelaw.runtime.worlds import dump_world, start_world


class Starts:
    """The worlds that a game may start from."""

    def __init__(self, desk: Desk, worlds: Mapping[str, Document]) -> None:
        self._desk = desk
        self._worlds: dict[str, State | LorelawError] = {}
        for name, world in worlds.items():
            try:
                self._worlds[name] = start_world(desk.program, world)
            except LorelawError as error:
                self._worlds[name] = error
        self.own = [each for each in self._worlds.values() if isinstance(each, State)]

    @cached_property
    def any(self) -> State | None:
        """One of the game's own, or else the smallest that z3 finds."""
        game, program = self._desk.game, self._desk.program
        if self.own:
            return self.own[0]
        complete = all(slot.default or slot.owner for slot in game.rules.slots)
        if complete and may_start(program, program.blank):
            return program.blank
        sizes = (sizes_for(game, start_conditions(game), [], extra) for extra in (0, 3, 9))
        invented = (invent_start(self._desk, each, full=False) for each in sizes)
        return next((each for each in invented if each and may_start(program, each)), None)

    @cached_property
    def many(self) -> list[State]:
        """The game's own, and some of z3's in which there is something of every kind."""
        game = self._desk.game
        sizes = sizes_for(game, [], game.steps)
        shapes = [sizes] if self.own else [sizes, dict.fromkeys(sizes, 1)]
        invented = (invent_start(self._desk, shape, full=True) for shape in shapes)
        return [*self.own, *filter(None, invented)] or [*filter(None, [self.any])]

    def findings(self, wanted: Callable[[str], bool]) -> Iterator[Finding]:
        at = self._desk.game.rules.at
        if wanted("start") and self.any:
            yield Finding("start", "proved", at, story=Story(dump_world(self._desk.program, self.any), 0, (), True))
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
        desk, game = self._desk, self._desk.game
        nothing = [Goal("start", "invariant", ir.FALSE)]
        conflict = start_conditions(game)
        if not implied(desk, nothing, conflict):
            message = "No world was found that meets every `initially` and every invariant."
            return Finding("start", "unproved", game.rules.at, message, "Give the game a world that may start.")
        for condition in list(conflict):
            rest = [each for each in conflict if each is not condition]
            conflict = rest if implied(desk, nothing, rest) else conflict
        claims = [claim for claim in game.rules.claims if any(claim.test is each.test for each in conflict)]
        names = " and ".join(f"`{claim.id}`" for claim in claims)
        message = f"No world can start: {names} cannot {'hold together' if claims[1:] else 'hold'}."
        return Finding(
            "start", "broken", claims[0].at, message, "Until a world can start, the other claims say nothing."
        )
