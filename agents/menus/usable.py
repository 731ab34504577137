"""What a participant can do now. It reads the state only through their sight, so a menu tells them nothing new."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, takewhile

from lorelaw.agents.service.replies.available_events import obstacle
from lorelaw.compiler.simulation.guards import Check, Guards, rule_guards
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import default_of
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import Env, State, Value
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.views import GM, Sight, is_table

MOST_TRIES = 2000
_MOST_NUMBERS = 100
"""A parameter with at most this many numbers, such as a square of a board, is tried with each of them."""
_UNKNOWN = object()


def events_of(program: Program, seat: str) -> list[ir.Event]:
    """All that a seat may ever send, with what is outside the story last."""
    own = [event for event in program.rules.events if event.by == ("gm" if seat == GM else "player")]
    return sorted(own, key=lambda event: event.meta)


def is_usable(
    sight: Sight, event: ir.Event, given: Mapping[str, Value] | None = None, actor: str | None = None
) -> bool:
    """Whether some arguments, besides those `given`, meet every `require` that can be judged from what is in sight.

    The `actor` is by default whoever has that sight.
    """
    program = sight.program
    start = sight if event.meta else sight.between_turns()

    def choices(param: ir.Param) -> Iterable[Value]:
        return [given[param.name]] if given and param.name in given else samples(sight, param)

    if obstacle(sight, event):
        return False
    state = start.state if sight.who == GM else masked_state(start)
    return any(True for _ in passing_arguments(program, state, actor or sight.who, event, choices))


def passing_arguments(
    program: Program, state: State, actor: str, event: ir.Event, choices: Callable[[ir.Param], Iterable[Value]]
) -> Iterator[dict[str, Value] | None]:
    """The arguments among `choices` that no `require` is known to refuse, then `None` if too many remain to try."""
    tries = count()

    def bounded(param: ir.Param) -> Iterable[Value]:
        return takewhile(lambda _: next(tries) < MOST_TRIES, choices(param))

    yield from program.once(lenient_guards, event).solutions(state, {ir.ACTOR: actor}, bounded)
    if next(tries) >= MOST_TRIES:
        yield None


def values_of(sight: Sight, of: ir.PlainType) -> Sequence[ir.Scalar] | None:
    """Every value of a type that is in sight, or `None` for a type that is typed rather than picked."""
    match of:
        case ir.BoolType():
            return (True, False)
        case ir.EnumType(name):
            return sight.program.enums[name].members
        case ir.KindType(name):
            return sight.ids(name)
        case ir.IntType() | ir.TextType():
            return None


def samples(sight: Sight, param: ir.Param) -> list[Value]:
    """The values that are tried for a parameter."""
    of = param.type
    default = [default_of(sight.program, param)] if param.default else []
    if param.new:
        return ["new"]
    if isinstance(of, ir.SetType):
        items = _plain_samples(sight, of.inner, param.name)
        sizes = dict.fromkeys([*range(2, min(len(items), 12)), len(items)])
        return [*default, (), *((item,) for item in items), *(tuple(items[:size]) for size in sizes)]
    if isinstance(of, ir.OptionalType):
        return [*default, None, *_plain_samples(sight, of.inner, param.name)]
    return [*default, *_plain_samples(sight, of, param.name)]


def _plain_samples(sight: Sight, of: ir.PlainType, name: str) -> Sequence[ir.Scalar]:
    if isinstance(of, ir.IntType):
        low = of.low if of.low is not None else min(0, of.high or 0)
        high = low + 100 if of.high is None else of.high
        if high - low < _MOST_NUMBERS:
            return range(low, high + 1)
        return list(dict.fromkeys([*range(low, min(high, low + 11) + 1), high]))
    picked = values_of(sight, of)
    return (name, "") if picked is None else picked


def lenient_guards(program: Program, event: ir.Event) -> Guards:
    guards = rule_guards(program, event)
    return guards._replace(stages=tuple(tuple(_lenient(program, check) for check in stage) for stage in guards.stages))


def _lenient(program: Program, check: Check) -> Check:
    """A condition that needs something unseen may hold. A `let` that does is unbound, and so is unseen in its turn."""
    # A view leaves out unseen entities and rows without a trace, and a `pick` draws from those too.
    listed = (place for place in check.reads if place in program.kinds or is_table(program.slots[place]))
    incomplete = check.is_about_a_pick and not all(map(program.is_open, listed))

    def value(state: State, env: Env) -> object:
        if incomplete and state.is_view:
            return _UNKNOWN
        try:
            return check.value(state, _Bound(_known(env) if _UNKNOWN in env.values() else env))
        except Unseen:
            return _UNKNOWN

    return check._replace(value=value)


def _known(env: Env) -> Env:
    return {name: value for name, value in env.items() if value is not _UNKNOWN}


class _Bound(dict[str, object]):
    """An environment in which reading what could not be worked out raises `Unseen`."""

    def __missing__(self, name: str) -> object:
        raise Unseen
