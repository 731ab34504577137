"""Translates a meta event from the version of a game that it was sent under into another version.

A migration renames state but not events, so a renamed event is recognised by the state that it writes.
"""

from collections.abc import Callable, Iterable, Mapping

from lorelaw.agents.service.sessions.cache import LoadedBundle
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import plain


def counterpart(
    sent: Mapping[str, Json], game: LoadedBundle, versions: Callable[[], Iterable[LoadedBundle]]
) -> Mapping[str, Json]:
    """`sent` in the names of `game`, without the parameters that `game` lacks. With no counterpart it is unchanged.

    `versions` lists the rules that the event may have been sent under, and is called only if a name does not match.
    """
    name = str(sent.get("event"))
    own = game.program.events.get(name)
    if own and own.meta and _fits(game, own, sent):
        return sent
    for other in versions():
        original = other.program.events.get(name)
        if original and original.meta and _fits(other, original, sent):
            renames = _Renames(game, other)
            if event := own if own and own.meta else _renamed(original, other, game, renames):
                return _translated(sent, original, event, game, renames)
    known = {"event", "as", *(param.name for param in own.params)} if own else sent
    return {key: value for key, value in sent.items() if key in known}


class _Renames:
    """The `rename` lines of two versions' migrations, read in both directions."""

    def __init__(self, *games: LoadedBundle) -> None:
        changes = [change for game in games for step in game.bundle.migrations for change in step.changes]
        pairs = {(change.old, change.new) for change in changes if change.op == "rename"}
        self._pairs = pairs | {(new, old) for old, new in pairs}

    def aliases(self, name: str) -> set[str]:
        """Every name that a kind, a slot or a member has had. A field is also renamed with its kind."""
        found, pending = {name}, [name]
        while pending:
            current = pending.pop()
            moved = {new + current[len(old) :] for old, new in self._pairs if old in (current, current.split(".")[0])}
            fresh = {alias for alias in moved if alias.count(".") < 2} - found
            found |= fresh
            pending += fresh
        return found


def _fits(game: LoadedBundle, event: ir.Event, sent: Mapping[str, Json]) -> bool:
    """Whether the event has exactly these parameters, and the members that they name."""
    if sent.keys() - {"event", "as"} != {param.name for param in event.params}:
        return False
    for param in event.params:
        of, value = plain(param.type), sent[param.name]
        items = value if isinstance(value, list) else [value]
        if isinstance(of, ir.EnumType) and any(it not in (None, *game.program.enums[of.name].members) for it in items):
            return False
    return True


def _renamed(original: ir.Event, source: LoadedBundle, target: LoadedBundle, renames: _Renames) -> ir.Event | None:
    """The one event that is new in `target` and writes the same state as `original`, ignoring unshared state."""
    in_source = source.program.slots.keys() | source.program.kinds.keys()
    in_target = target.program.slots.keys() | target.program.kinds.keys()
    wanted = {alias for name in write_set(original.body) for alias in renames.aliases(name)} & in_target
    found = [
        event
        for event in target.program.rules.events
        if event.name not in source.program.events
        and (event.meta, event.unblockable, event.by) == (True, original.unblockable, original.by)
        and {name for name in write_set(event.body) if renames.aliases(name) & in_source} == wanted
    ]
    return found[0] if len(found) == 1 and (wanted or not write_set(original.body)) else None


def _translated(
    sent: Mapping[str, Json], original: ir.Event, event: ir.Event, game: LoadedBundle, renames: _Renames
) -> Mapping[str, Json]:
    """Parameters are matched by name. The remaining ones are matched by position and category of type."""

    def argument(param: ir.Param, value: Json) -> Json:
        of = plain(param.type)
        if isinstance(value, list):
            return [argument(param, item) for item in value]
        if not isinstance(of, ir.EnumType) or value in (members := game.program.enums[of.name].members):
            return value
        aliases = renames.aliases(f"{of.name}.{value}")
        return next((member for member in members if f"{of.name}.{member}" in aliases), value)

    names = {param.name for param in event.params}
    sources = {name: name for name in names if name in sent}
    for was, now in zip(original.params, event.params, strict=False):
        alike = (type(was.type), type(plain(was.type))) == (type(now.type), type(plain(now.type)))
        if alike and was.name not in names:
            sources.setdefault(now.name, was.name)
    args = {param.name: argument(param, sent[sources[param.name]]) for param in event.params if param.name in sources}
    return {"event": event.name, **({"as": sent["as"]} if "as" in sent else {}), **args}
