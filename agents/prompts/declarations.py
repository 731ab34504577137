"""Reads `table.yaml`, a game's settings for its host, and checks it against the rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from lorelaw.agents.prompts.layers import Layer
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, printable
from lorelaw.contracts.host_config import Director, Table
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io import files
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.values import read_value

TABLE = "table.yaml"


def read_table(program: Program, layers: Sequence[Layer]) -> Table:
    """Merges every layer's settings. `words` accumulate; for the other keys, the last layer wins."""
    table = Table()
    for layer in layers:
        if layer.name == TABLE and layer.text.strip():
            more = _checked(program, files.parse(layer.text, layer.source))
            words = {name: table.words.get(name, []) + added for name, added in more.words.items()}
            table = Table(
                words=table.words | words,
                idle=more.idle or table.idle,
                director=more.director or table.director,
                bots=table.bots if more.bots is None else more.bots,
            )
    return table


def _checked(program: Program, source: files.Source) -> Table:
    with source.locating():
        table = parse(Table, source.value or {})
        if problems := list(_problems(program, table)):
            raise invalid(source.name, problems)
    return table


def _problems(program: Program, table: Table) -> Iterator[Detail]:
    events = program.rules.events
    typed = [event.name for event in events if event.by == "player"]
    story = [event.name for event in events if event.by == "gm" and not event.meta]
    for name in table.words:
        yield from _among(name, typed, join("words", name), "events by a player")
    for index, proposed in enumerate(table.idle):
        path, name = join("idle", index), str(proposed.get("event"))
        yield from _among(name, story, join(path, "event"), "story events by the game master")
        if name in story:
            given = {key: value for key, value in proposed.items() if key != "event"}
            yield from _arguments(program, program.events[name].params, given, path, drawn=True)
    for name, tactic in (table.bots or {}).items():
        yield from _among(name, typed, join("bots", name), "events by a player")
        if name in typed:
            yield from _tactic(program, program.events[name], tactic, join("bots", name))
    if table.director:
        for index, name in enumerate(table.director.events):
            yield from _among(name, story, join("director.events", index), "story events by the game master")
        yield from _records(program, table.director)


def _tactic(program: Program, event: ir.Event, name: str, path: str) -> Iterator[Detail]:
    yield from _among(name, program.defs, path, "defs")
    if (tactic := program.defs.get(name)) is None or (viewer := program.rules.viewer) is None:
        return
    offered = [param.name for param in event.params]
    fits = (
        isinstance(tactic.type, ir.IntType)
        and [param.type for param in tactic.params[:1]] == [ir.KindType(viewer.kind)]
        and all(_takes(param, event) for param in tactic.params[1:])
    )
    if not fits:
        hint = f"Write `def {name}(me: {viewer.kind}): Int`."
        hint += f" After `me` it may take any of the event's parameters: {', '.join(offered)}." if offered else ""
        yield Detail(path, f"`{name}` cannot weigh `{event.name}`.", hint)


def _takes(param: ir.Param, event: ir.Event) -> bool:
    """Whether the event has a parameter of this name and, ranges aside, this type."""
    given = next((it.type for it in event.params if it.name == param.name), None)
    return given == param.type or (isinstance(given, ir.IntType) and isinstance(param.type, ir.IntType))


def _records(program: Program, director: Director) -> Iterator[Detail]:
    rules = program.rules
    about_one = [event for event in rules.events if event.by == "gm" and _names_one(event.params)]
    for key, name, form, plural in (
        ("started", director.started, (True, True), "meta events that create one entity"),
        ("read", director.read, (False, False), "story events that name one entity"),
        ("failed", director.failed, (True, False), "meta events that name one entity"),
    ):
        fitting = [event.name for event in about_one if (event.meta, event.params[0].new) == form]
        yield from _among(name, fitting, join("director", key), plural)
    reminders = {notice.name: notice for notice in rules.notices if notice.section == "remind"}
    of_one = [name for name, notice in reminders.items() if _names_one(notice.params)]
    yield from _among(director.due, reminders, "director.due", "reminders")
    yield from _among(director.unread, of_one, "director.unread", "reminders about one entity")
    yield from _arguments(program, list(program.envelope.values()), director.turn, "director.turn", drawn=False)


def _arguments(
    program: Program, params: Sequence[ir.Param], given: Mapping[str, Json], path: str, *, drawn: bool
) -> list[Detail]:
    known = {param.name: param for param in params}
    problems = [problem for key in given for problem in _among(key, known, join(path, key), "parameters")]
    for name, param in known.items():
        if name in given:
            read_value(program, param.type, given[name], join(path, name), problems)
        elif is_required(param) and (not drawn or param.new or param.type == ir.TEXT):
            hint = "Give it here. Texts and new ids are never drawn." if drawn else "Give it here."
            problems.append(Detail(path, f"`{name}` is missing.", hint))
    return problems


def _names_one(params: Sequence[ir.Param]) -> bool:
    return len(params) == 1 and kind_of(params[0].type) is not None


def _among(name: str, known: Collection[str], path: str, plural: str) -> Iterator[Detail]:
    if name not in known:
        yield Detail(path, f"`{printable(name)}` is not among the {plural}.", nearest(name, known, plural))
