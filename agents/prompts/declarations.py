"""Reads `table.yaml`, a game's settings for its host, and checks it against the rules."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath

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

_NOTICES = "reminders, due lines and briefs"


def read_table(program: Program, layers: Sequence[Layer]) -> Table:
    """Merges every layer's settings. `idle`, `director` and `bots` come from the last that has them; the rest add up.

    The result's `common` is complete: it includes the safe words, and every event of a pack or a game that lists none.
    """
    table, listing = Table(), set[str]()
    for layer in layers:
        if layer.name == TABLE and layer.text.strip():
            more = _checked(program, parsed(layer), shipped=layer.source.startswith("packs/"))
            if more.common is not None:
                listing.add(_owner(layer))
            both = (*_events_of(table.skip), *_events_of(more.skip))
            skipped = [*{it["event"]: it for it in both if isinstance(it, Mapping)}.values()]
            table = table.model_copy(
                update={
                    **{key: getattr(more, key) for key in more.model_fields_set},
                    "words": _joined(table.words, more.words),
                    "idle": more.idle or table.idle,
                    "director": more.director or table.director,
                    "bots": table.bots if more.bots is None else more.bots,
                    "common": [*(table.common or ()), *(more.common or ())],
                    "cues": _joined(table.cues, more.cues),
                    "skip": table.skip | more.skip | ({"events": skipped} if skipped else {}),
                    "twists": [*table.twists, *more.twists],
                }
            )
    packs = program.rules.packs
    unlisted = (it for it in program.rules.events if (it.at.file if it.at.file in packs else "") not in listing)
    safe_words = (event for event in program.rules.events if event.unblockable)
    common = [*(table.common or ()), *(event.name for event in (*unlisted, *safe_words) if event.by != "admin")]
    return table.model_copy(update={"common": list(dict.fromkeys(common))})


@lru_cache(64)
def parsed(layer: Layer) -> files.Source:
    """A `table.yaml`, parsed once for all the sessions of a process."""
    return files.parse(layer.text, layer.source)


def _owner(layer: Layer) -> str:
    """The pack that a file belongs to or overrides, or for the game the empty text."""
    folders = PurePath(layer.source).parts[-3:-1]
    return f"std.{folders[1]}" if folders[:1] == ("packs",) else ""


def _joined(first: Mapping[str, list[str]], second: Mapping[str, list[str]]) -> dict[str, list[str]]:
    return {name: [*first.get(name, ()), *second.get(name, ())] for name in {**first, **second}}


def _events_of(turn: Mapping[str, Json]) -> list[Json]:
    events = turn.get("events")
    return events if isinstance(events, list) else []


def _checked(program: Program, source: files.Source, *, shipped: bool) -> Table:
    with source.locating():
        table = parse(Table, source.value or {})
        if shipped:
            table = _within(program, table)
        if problems := [*_problems(program, table), *_context_problems(program, table)]:
            raise invalid(source.name, problems)
    return table


def _within(program: Program, table: Table) -> Table:
    """A shipped pack's settings for contexts, less what the rules lack: a session keeps the pack that it began with."""
    notices = {None, *(notice.name for notice in program.rules.notices)}
    cues = {
        name: [it for it in events if it in program.events] for name, events in table.cues.items() if name in notices
    }
    kept = {
        "common": table.common and [name for name in table.common if name in program.events],
        "cues": cues,
        "skip": {} if any(_skip_problems(program, table.skip)) else table.skip,
        "twists": [twist for twist in table.twists if twist.about in notices],
    }
    return table.model_copy(update=kept)


def _context_problems(program: Program, table: Table) -> Iterator[Detail]:
    events = [event.name for event in program.rules.events if event.by != "admin"]
    notices = {it.name: it for it in program.rules.notices if it.section in ("remind", "due", "brief")}
    for index, name in enumerate(table.common or ()):
        yield from _among(name, events, join("common", index), "events")
    for notice, names in table.cues.items():
        yield from _among(notice, notices, join("cues", notice), _NOTICES)
        for index, name in enumerate(names):
            yield from _among(name, events, join(join("cues", notice), index), "events")
    for index, twist in enumerate(table.twists):
        path = join("twists", index)
        if twist.about and twist.about not in notices:
            yield from _among(twist.about, notices, join(path, "about"), _NOTICES)
            continue
        holes = [param.name for param in notices[twist.about].params] if twist.about else []
        for hole in re.findall(r"\{([^{}]+)\}", twist.text):
            yield from _among(hole.strip(), holes, join(path, "text"), "parameters of the notice in `about`")
    yield from _skip_problems(program, table.skip)


def _skip_problems(program: Program, skip: Mapping[str, Json]) -> Iterator[Detail]:
    story = [event.name for event in program.rules.events if event.by == "gm" and not event.meta]
    yield from _given(program, list(program.envelope.values()), skip, "skip", "events")
    if not isinstance(skip.get("events", []), list):
        yield Detail("skip.events", "`events` must be a list.", "Write [{event: NAME}].")
    for index, proposed in enumerate(_events_of(skip)):
        path, fields = join("skip.events", index), proposed if isinstance(proposed, Mapping) else {}
        name = str(fields.get("event", proposed))
        if not fields:
            yield Detail(path, "An event is an object.", "Write {event: NAME}, with any arguments beside `event`.")
        elif name in story:
            yield from _given(program, program.events[name].params, fields, path, "event")
        else:
            yield from _among(name, story, join(path, "event"), "story events by the game master")


def _given(
    program: Program, params: Sequence[ir.Param], fields: Mapping[str, Json], path: str, beside: str
) -> list[Detail]:
    """The problems with the arguments among `fields`, of which any may be null or left out."""
    names = {param.name for param in params}
    given = {key: value for key, value in fields.items() if key != beside and (value is not None or key not in names)}
    return _arguments(
        program, [it for it in params if it.name in given or not is_required(it)], given, path, drawn=True
    )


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
