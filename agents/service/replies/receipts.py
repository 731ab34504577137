"""What one participant learns of an entry of the log: as data, and as lines that a player can read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import is_
from typing import TYPE_CHECKING, cast

from lorelaw.agents.i18n.translator import Translator, fill
from lorelaw.agents.service.replies.labels import clip as clip
from lorelaw.agents.service.replies.labels import distinct_label
from lorelaw.agents.service.replies.labels import label as label
from lorelaw.agents.service.replies.memo import remembered
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.cache import LogEntryWithStates, OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import binders_of, descend, every_rule, plain
from lorelaw.runtime.expressions import sees_place
from lorelaw.runtime.messages import Said, field_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys, Unseen
from lorelaw.runtime.state import State
from lorelaw.runtime.store.records import Told
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.view_diff import UNSEEN, Seen, SeenChange, seen_changes
from lorelaw.runtime.visibility.views import GM, MASKED, PUBLIC, Sight, has_view, is_table, players

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_MOST_CHANGES = 200
_MOST_LINES = 40


def cast_of(live: OpenSession) -> Sequence[str]:
    """The ids of the players' characters."""
    return live.program.once(_players, live.program.rules)(live.state)


def audience(live: OpenSession, role: Role) -> str:
    """Whom a footer and a receipt are written for: the caller, the only player, or else the whole table."""
    playing = () if role.viewer else cast_of(live)
    return role.viewer or (playing[0] if len(playing) == 1 else PUBLIC)


def describe(moment: LogEntryWithStates, who: str) -> replies.TurnReport:
    """What `who` did, saw change and was told. The game master also learns why."""
    entry = moment.entry
    data: replies.TurnReport = {"turn": entry.turn}
    if who == GM:
        data |= {
            "kind": "" if entry.kind == "story" else entry.kind,
            "events": [event["event"] for event in entry.proposal.get("events", ())],
            "fired": list(entry.fired),
            "unsettled": not entry.settled,
            "rolls": [{"rule": rule, "roll": name, "result": result} for rule, name, result in entry.rolls],
        }
    else:
        data["did"] = [event for event in entry.proposal.get("events", ()) if event.get("as") == who]
    program, seen = moment.game.program, _seen(moment, who)
    if who == GM:  # Per-turn state is the rules' own bookkeeping, and of no use to the game master.
        seen = seen._replace(changes=[change for change in seen.changes if not program.slots[change.slot].turn])
    count = len(seen.appeared) + len(seen.vanished) + len(seen.changes)
    changes = Seen(seen.appeared[:_MOST_CHANGES], seen.vanished[:_MOST_CHANGES], seen.changes[:_MOST_CHANGES])
    data["changes"] = cast("list[replies.Change]", changes.to_json(program)[:_MOST_CHANGES])
    data["more_changes"] = max(count - _MOST_CHANGES, 0)
    data["told"] = [_told_report(told, who) for told in _told(moment, who)]
    return without_empty(data, keep="turn")


def receipt(moment: LogEntryWithStates, who: str, words: Translator) -> list[str]:
    """What `who` saw change and was told, in words. A commit asks twice: for its reply, and for the log."""
    last: tuple[LogEntryWithStates, list[str]] | None = moment.after.cache.get((receipt, who, words))
    if last is None or not all(map(is_, last[0], moment)):
        last = (moment, _receipt(moment, who, words))
        moment.after.remember((receipt, who, words), last)
    return list(last[1])


def own_receipts(
    live: OpenSession, moments: Sequence[LogEntryWithStates], who: str, words: Translator
) -> replies.Receipts:
    """For the game master of several players: the receipt of each player for whom something happened."""
    players = cast_of(live) if who == GM and moments else ()
    if len(players) < 2:
        return {}
    found = {player: [line for moment in moments for line in receipt(moment, player, words)] for player in players}
    return {"receipts": {player: lines for player, lines in found.items() if lines}}


def _receipt(moment: LogEntryWithStates, who: str, words: Translator) -> list[str]:
    program = moment.game.program
    if moment.before is None or not has_view(program, moment.after, who):
        return []
    seen, sight = _seen(moment, who), Sight(program, moment.after, who)
    earlier = Sight(program, moment.before, who if has_view(program, moment.before, who) else PUBLIC)
    lines = [_entity_line(sight, kind, entity, "appears", words) for kind, entity in seen.appeared]
    lines += [_entity_line(earlier, kind, entity, "vanishes", words) for kind, entity in seen.vanished]
    # Leave out the fields of an entity that just appeared or vanished, and default values that just came into sight.
    whole = {*seen.appeared, *seen.vanished}
    for change in seen.changes:
        slot = program.slots[change.slot]
        ordinary = change.before is UNSEEN and slot.default is not None and change.after == slot.default.value
        if not (ordinary or slot.turn or (slot.owner, *change.keys) in whole):
            lines.append(_change_line(earlier, sight, change, words))
    # A text that is told and also stored in sight is said once.
    stored = {change.after for change in seen.changes if isinstance(change.after, str)}
    repeated = {
        text
        for text in stored.intersection(each.value for each in _told(moment, who))
        if any(text in line for line in lines)
    }
    told = [each for each in _told(moment, who) if not (each.value in repeated and each.source.isidentifier())]
    lines = [line for line in (*(_told_line(program, each, words) for each in told), *lines) if line]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [words.phrase("…and {number} more.", number=len(lines) - _MOST_LINES)]
    return lines


def worded(sight: Sight, of: ir.Type, value: Json, words: Translator) -> str:
    """A value that is in sight, as a player would say it."""
    inner = plain(of)
    if isinstance(value, str) and isinstance(inner, ir.KindType):
        return distinct_label(sight, inner.name, value, words)
    if isinstance(value, str) and isinstance(inner, ir.EnumType):
        return words.name(f"{inner.name}.{value}")
    return clip(words.value(value), 300)


def place_in_words(sight: Sight, slot: ir.Slot, keys: Keys, words: Translator) -> str:
    name = words.name(slot.name)
    named = [worded(sight, key.type, value, words) for key, value in zip(slot.keys, keys, strict=True)]
    if slot.owner:
        return f"{named[0]} · {name}"
    return words.phrase("{name} ({keys})", name=name, keys=words.phrase(", ").join(named)) if named else name


def _seen(moment: LogEntryWithStates, who: str) -> Seen:
    if moment.before is None:
        return Seen([], [], [])
    return seen_changes(moment.game.program, moment.before, moment.after, who)


def _told(moment: LogEntryWithStates, who: str) -> list[Told]:
    return [told for told in moment.entry.told if who == GM or told.audience is None or who in told.audience]


def _told_report(told: Told, who: str) -> replies.Told:
    report: replies.Told = {"what": told.source, "value": told.value}
    if who == GM:
        report["to"] = "everyone" if told.audience is None else list(told.audience)
    return report


def _told_line(program: Program, told: Told, words: Translator) -> str:
    """The line for a `reveal`.

    A literal text, or a text held by a plain variable, is shown alone; any other value is labelled.
    """
    if told.holes is not None:
        return clip(words.said(Said(program.once(_messages, program.rules)[told.source], told.holes)), 2000)
    member = words.members.get(told.value) if isinstance(told.value, str) else None
    value = member or words.value(told.value)
    bare = told.source.isidentifier() and told.source not in program.slots
    if isinstance(told.value, str) and not member and (bare or told.source.startswith('"')):
        return clip(words.translations.get(value, value), 2000)
    is_path = all(part.isidentifier() for part in told.source.split("."))
    name = words.name(told.source) if is_path else words.translations.get(told.source, told.source.replace("_", " "))
    if not name and told.source not in program.slots:
        return ""
    what = words.phrase("{name}: {value}", name=name, value=clip(value, 2000))
    return words.phrase("You learn: {what}", what=what)


def _messages(program: Program, rules: ir.Rules) -> dict[str, ir.Message]:
    """The messages that the rules reveal, by the text of each `reveal`."""
    reveals = (node for node in descend(every_rule(rules)) if isinstance(node, ir.Reveal))
    return {each.source: each.value for each in reveals if isinstance(each.value, ir.Message)}


def _entity_line(sight: Sight, kind: str, entity: str, verb: str, words: Translator) -> str:
    """The line for an entity that `appears` or `vanishes`. `sight` is of the state in which it is visible."""
    for slot in sight.program.fields[kind]:
        if (line := _field_line(sight, slot, (entity,), verb, words)) is not None:
            return line
    name, sentence = distinct_label(sight, kind, entity, words), words.translations.get(f"{kind} {verb}")
    if sentence is None:
        phrase = "New to you: {name}" if verb == "appears" else "Out of sight: {name}"
        return words.phrase(phrase, name=name) if words.name(kind) else ""
    seen, types = sight.entity(kind, entity), {field_name(it.name): it.type for it in sight.program.fields[kind]}
    holes = {field: worded(sight, of, seen.get(field, MASKED), words) for field, of in types.items()}
    # A sentence that shows other fields tells the entity from its namesakes by itself.
    return fill(sentence, {**holes, "self": name if sentence.count("{") == 1 else label(sight, kind, entity)})


def _field_line(sight: Sight, slot: ir.Slot, keys: Keys, verb: str, words: Translator) -> str | None:
    """The game's sentence, if it has one, for a field that `appears` or `vanishes`, and has a value in `sight`."""
    sentence = words.translations.get(f"{slot.name} {verb}")
    if sentence is None or not sight.sees(slot.name, keys) or (value := sight.value(slot.name, keys)) is None:
        return None
    shown = worded(sight, slot.type, value, words)
    return fill(sentence, {"self": worded(sight, slot.keys[0].type, keys[0], words), "value": shown, "before": shown})


def _change_line(earlier: Sight, sight: Sight, change: SeenChange, words: Translator) -> str:
    slot = sight.program.slots[change.slot]
    if change.after is UNSEEN:
        return _field_line(earlier, slot, change.keys, "vanishes", words) or ""
    if change.before is UNSEEN and (line := _field_line(sight, slot, change.keys, "appears", words)) is not None:
        return line
    if not words.name(slot.name) or _may_be_unseen(sight, slot, change.keys, change.after):
        return ""
    after = worded(sight, slot.type, change.after, words)
    before = "" if change.before is UNSEEN else worded(earlier, slot.type, change.before, words)
    exact = str(change.after).lower() if isinstance(change.after, bool | None) else change.after
    exact = '""' if exact == "" else exact
    sentence = words.translations.get(f"{slot.name} = {exact}", words.translations.get(f"{slot.name} = *"))
    if sentence is not None:
        keys = {key.name: worded(sight, key.type, it, words) for key, it in zip(slot.keys, change.keys, strict=True)}
        return fill(sentence, {"before": before, "value": after, **keys})
    is_known = before and slot.type != ir.BOOL and not _may_be_unseen(earlier, slot, change.keys, change.before)
    value = f"{before} → {after}" if is_known else after
    return words.phrase("{name}: {value}", name=place_in_words(sight, slot, change.keys, words), value=value)


def _may_be_unseen(sight: Sight, slot: ir.Slot, keys: Keys, value: object) -> bool:
    """Whether a row that looks like the default may only be out of sight.

    This is decided from the view alone, because the true state could be a secret.
    """
    if sight.who == GM or not is_table(slot) or value != sight.state.tables[slot.name].default:
        return False
    try:
        return not sees_place(
            sight.program, masked_state(sight), None if sight.who == PUBLIC else sight.who, slot, keys
        )
    except Unseen:
        return True


def _players(program: Program, rules: ir.Rules) -> Callable[[State], Sequence[str]]:
    if rules.viewer is None:
        return lambda state: ()
    everyone = binders_of([ir.Param(ir.SELF, ir.KindType(rules.viewer.kind))])
    return remembered(program, (rules.viewer.plays, *everyone), lambda state: players(program, state))
