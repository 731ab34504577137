"""Admission: checking the actor and the ids of a proposal against the state in which it would run."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import article
from lorelaw.runtime.io.json_input import MAX_DETAILS, join
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.values import GM
from lorelaw.runtime.visibility.views import Sight, players

Entity = tuple[str, str]
"""A kind and an id."""

_MOST_OFFERED = 8


def admit(program: Program, state: State, proposal: Proposal, path: str = "") -> None:
    """Raises unless the actor plays, the entities named are there for the sender, and new ids are free.

    For an unblockable event, the first two checks leave out whatever play can change: see `Program.safe_words`.
    """
    event, args, actor = proposal
    admit_actor(program, state, proposal, path)
    if not program.once(_names_entities, event):
        return
    if event.unblockable:
        for param in event.params:
            require_found(missing_entities(sight_for(program, state, proposal, param), [param], args, path))
    else:
        require_found(missing_entities(Sight(program, state, actor or GM), event.params, args, path))
    claimed: set[Entity] = set()
    for name, entity in new_entities(proposal):
        if state.exists(*entity) or entity in claimed:
            message = f"There is already {article(entity[0])} `{entity[1]}`."
            raise LorelawError("INVALID_INPUT", message, path=join(path, name), hint="Pick an id that is not in use.")
        claimed.add(entity)


def sight_for(program: Program, state: State, safe_word: Proposal, param: ir.Param) -> Sight:
    """The sight that an argument of a safe word must be in. An entity that can go out of sight need only exist."""
    losable = kind_of(param.type) in program.safe_words.losable
    return Sight(program, state, GM if losable else safe_word.actor or GM)


def new_entities(proposal: Proposal) -> Iterator[tuple[str, Entity]]:
    """Each `new` parameter, and the entity that it will be."""
    for param in proposal.event.params:
        if param.new:
            yield param.name, (str(kind_of(param.type)), str(proposal.args[param.name]))


def missing_entities(
    sight: Sight, params: Sequence[ir.Param], args: Mapping[str, Value], path: str, expected: Collection[Entity] = ()
) -> list[Detail]:
    """A detail for each named entity that is not in sight. The wording does not show whether the entity exists."""
    problems: list[Detail] = []
    for param in params:
        kind = kind_of(param.type)
        if kind is None or param.new:
            continue
        value = args[param.name]
        for entity in value if isinstance(value, tuple) else (value,):
            if isinstance(entity, str) and not sight.sees_entity(kind, entity) and (kind, entity) not in expected:
                problems.append(_not_in_sight(sight, kind, entity, join(path, param.name)))
                if len(problems) == MAX_DETAILS:
                    return problems
    return problems


def not_found(kind: str, entity: str, known: Collection[str], path: str) -> Detail:
    """The detail for an id that is not among those `known`."""
    return Detail(path, f"There is no {kind} `{printable(entity)}`.", nearest(entity, known, f"{kind} ids"))


class _Missing(Detail):
    """The detail for a missing entity, in words that are safe for whoever sent the event."""

    entity: Entity
    for_game_master: Detail | None = None
    """What to say instead to a caller who sees everything, if the entity does exist."""


def _not_in_sight(sight: Sight, kind: str, entity: str, path: str) -> Detail:
    detail = _Missing(*_of_another_kind(sight, kind, entity, not_found(kind, entity, sight.ids(kind), path)))
    detail.entity = (kind, entity)
    if sight.state.exists(kind, entity):
        message = f"`{sight.who}` does not see the {kind} `{printable(entity)}`, so cannot name it."
        own = [it.name for it in sight.program.rules.events if it.by == "gm" and _takes(it, kind)]
        instead = f", or use one of the game master's: {', '.join(own[:_MOST_OFFERED])}" if own else ""
        hint = f"First send an event that lets `{sight.who}` see it{instead}."
        detail.for_game_master = Detail(path, message, hint)
    elif sight.who != GM:
        detail.for_game_master = _of_another_kind(Sight(sight.program, sight.state, GM), kind, entity, Detail(*detail))
    return detail


def _takes(event: ir.Event, kind: str) -> bool:
    return any(kind_of(param.type) == kind and not param.new for param in event.params)


def _of_another_kind(sight: Sight, kind: str, entity: str, detail: Detail) -> Detail:
    """`detail`, reworded if the id is that of something else in sight."""
    actual = next((it for it in sight.program.kinds if it != kind and sight.sees_entity(it, entity)), None)
    if actual is None:
        return detail
    return detail._replace(message=f"`{printable(entity)}` is {article(actual)}, and this needs {article(kind)}.")


def created_later(detail: Detail, later: Sequence[Proposal], *, of_the_turn: bool = False) -> Detail:
    """`detail`, reworded if one of the `later` events of its turn creates the missing entity.

    A field `of_the_turn` is read before any event.
    """
    if not isinstance(detail, _Missing):
        return detail
    for proposal in later:
        if any(entity == detail.entity for _, entity in new_entities(proposal)):
            message = f"`{printable(detail.entity[1])}` is created later in this turn."
            reorder = f"Put `{proposal.event.name}` before this event."
            return Detail(
                detail.path, message, "This field is read before any event. Leave it out." if of_the_turn else reorder
            )
    return detail


def for_game_master(error: LorelawError) -> LorelawError:
    """`error` for a caller who sees everything, and so must not be told that a hidden entity does not exist."""
    details = [(it.for_game_master or it) if isinstance(it, _Missing) else it for it in error.details]
    if details != list(error.details):
        if error.message == error.details[0].message:
            error.message = details[0].message
        error.details = tuple(details)
    return error


def require_found(problems: Sequence[Detail]) -> None:
    """Raises NOT_FOUND if there are any."""
    if problems:
        raise LorelawError("NOT_FOUND", problems[0].message, problems[:MAX_DETAILS])


def _names_entities(program: Program, event: ir.Event) -> bool:
    return any(kind_of(param.type) for param in event.params)


def admit_actor(program: Program, state: State, proposal: Proposal, path: str) -> None:
    """Raises unless the actor, if there is one, may send the event."""
    viewer, actor = program.rules.viewer, proposal.actor
    if viewer is None or actor is None:
        return
    condition = program.safe_words.sender if proposal.event.unblockable else viewer.plays
    if not (state.exists(viewer.kind, actor) and program.compile(condition)(state, {ir.SELF: actor})):
        raise not_an_actor(program, state, actor, join(path, "as"))


def not_an_actor(program: Program, state: State, actor: str, path: str) -> LorelawError:
    """The error for an `as` that names nobody who plays."""
    viewer = program.rules.viewer
    assert viewer is not None
    hint = nearest(actor, players(program, state), "players")
    if state.exists(viewer.kind, actor):
        return NotAnActor("FORBIDDEN", f"`{actor}` is not a player's character.", path=path, hint=hint)
    absent = Detail(path, f"There is no {viewer.kind} `{printable(actor)}`.", hint)
    detail = _of_another_kind(Sight(program, state, GM), viewer.kind, actor, absent)
    return NotAnActor("NOT_FOUND", detail.message, [detail])


class NotAnActor(LorelawError):
    """`as` names nobody who plays. The hint lists those who do, which a player may not be told."""
