"""Checks translations. An unknown key is refused, so that editing a message cannot silently drop its translation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Detail, Json, printable
from lorelaw.contracts.ir_walk import every_rule, plain
from lorelaw.contracts.suggestions import suggest
from lorelaw.dsl.parser.lexer import HOLE
from lorelaw.runtime.io.json_input import MAX_DETAILS, join
from lorelaw.runtime.messages import field_name

_ESCAPE_OR_HOLE = re.compile(rf"\\.|{HOLE}")


def translatable(rules: ir.Rules) -> dict[str, set[str]]:
    """Each key that a translation may have, and the holes that its text may show."""
    declared: list[ir.Kind | ir.Slot | ir.Enum | ir.Rule] = [*rules.kinds, *rules.slots, *rules.enums]
    declared += [*rules.events, *rules.reactions]
    members = {enum.name: enum.members for enum in rules.enums}
    keys: dict[str, set[str]] = {name: set() for name in (rules.name, *(each.name for each in declared))}
    keys |= {f"{enum}.{member}": set() for enum in members for member in members[enum]}
    keys |= {doc: _holes(doc) for doc in (rules.doc, *(event.doc for event in rules.events)) if doc}
    asked = [param for event in rules.events if event.by == "player" for param in event.params]
    keys |= {text: _holes(text) for param in asked for text in (param.name, param.doc) if text}
    said = [text for rule in every_rule(rules) for text in _message_sources(rule.body)]
    keys |= {text: _holes(text) for text in (*said, *(notice.message.source for notice in rules.notices))}
    for kind in rules.kinds:
        fields = {f"{{{field_name(slot.name)}}}" for slot in rules.slots if slot.owner == kind.name}
        keys |= {f"{kind.name} {verb}": {"{self}", *fields} for verb in ("appears", "vanishes")}
    for slot in rules.slots:
        type = plain(slot.type)
        values = members[type.name] if isinstance(type, ir.EnumType) else ("true", "false") * (type == ir.BOOL)
        holes = {f"{{{name}}}" for name in ("value", "before", *(key.name for key in slot.keys))}
        blank = ("0",) if isinstance(type, ir.IntType) else ('""',) * (type == ir.TEXT)
        for value in ("*", *values, *blank, *["none"] * isinstance(slot.type, ir.OptionalType)):
            keys[f"{slot.name} = {value}"] = holes
        if slot.owner:
            keys |= {f"{slot.name} appears": {"{self}", "{value}"}, f"{slot.name} vanishes": {"{self}", "{before}"}}
    return keys


def _message_sources(statements: Iterable[ir.Stmt]) -> Iterator[str]:
    for each in statements:
        if isinstance(each, ir.Require | ir.Reveal):
            yield each.message.source if isinstance(each, ir.Require) else each.source
        elif isinstance(each, ir.If | ir.For | ir.ForInOrder):
            yield from _message_sources(each.then + each.otherwise if isinstance(each, ir.If) else each.body)


def mistranslations(entries: Mapping[str, Json], bundle: Bundle) -> list[Detail]:
    """What is wrong with the entries of one translation."""
    return list(islice(_problems(entries, bundle), MAX_DETAILS + 1))


def _problems(entries: Mapping[str, Json], bundle: Bundle) -> Iterator[Detail]:
    known = translatable(bundle.rules)
    for key, text in entries.items():
        path, allowed = join("", key), known.get(key, _holes(key))
        # An action that nothing calls, or a `with` that does not count, has messages that the rules leave out.
        if key not in known and not any(f'"{key}"' in written for written in bundle.sources.values()):
            hint = "A key is a message as the rules write it, or a name such as `Guest`, `Guest.alias` or `Mood.calm`."
            yield Detail(path, f"The rules have no message or name `{printable(key)}`.", suggest(key, known, hint))
        elif not isinstance(text, str):
            yield Detail(path, "A translation must be text.", "Put it in quotes, above all if it starts with `{`.")
        elif extra := sorted(_holes(text) - allowed):
            hint = suggest(extra[0], sorted(allowed), "A translation can show only what the original shows.")
            yield Detail(path, f"The original has no `{printable(extra[0])}`.", hint)


def _holes(text: str) -> set[str]:
    return {piece for piece in _ESCAPE_OR_HOLE.findall(text) if piece.startswith("{")}
