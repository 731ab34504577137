"""Who can see what, and every declassification in the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from lorelaw.compiler.printer import Printer
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, every_rule, written_name


class Audience(NamedTuple):
    """A kind or a slot, and its `visible if`. Without a condition it is `public` or the game master's alone."""

    name: str
    public: bool
    condition: str
    doc: str


class Outlet(NamedTuple):
    """A `reveal`, `uncover` or `openly`, and the rules or def that it is part of."""

    text: str
    at: ir.Span
    users: tuple[str, ...]


def audiences(rules: ir.Rules) -> Iterator[Audience]:
    """The audience of each kind followed by its fields, and then of the rest of the state."""
    text = Printer(rules).text
    declared: list[ir.Kind | ir.Slot] = []
    for kind in rules.kinds:
        declared += [kind, *(slot for slot in rules.slots if slot.owner == kind.name)]
    for each in [*declared, *[slot for slot in rules.slots if not slot.owner]]:
        keys = each.keys if isinstance(each, ir.Slot) and not each.owner else ()
        name = f"{each.name}({', '.join(key.name for key in keys)})" if keys else each.name
        condition = "" if each.visible in (ir.PUBLIC, ir.HIDDEN) else text(each.visible.viewer)
        yield Audience(name, each.visible == ir.PUBLIC, condition, each.doc)


def outlets(rules: ir.Rules) -> list[Outlet]:
    """The declassifications in source order. One inside an action is listed once."""
    found: dict[tuple[ir.Span, str, int], Outlet] = {}
    owners: list[ir.Rule | ir.Def] = [*every_rule(rules), *rules.defs]
    for owner in owners:
        at, position = owner.at, 0
        for node in descend(owner):
            if isinstance(node, ir.Stmt):
                at, position = node.at, 0
            if text := _outlet(rules, node):
                position += 1
                known = found.get((at, type(node).__name__, position), Outlet(text, at, ()))
                users = tuple(dict.fromkeys([*known.users, written_name(owner)]))
                found[at, type(node).__name__, position] = known._replace(users=users)
    return sorted(found.values(), key=lambda each: (each.at.file, each.at.line, each.at.column))


def _outlet(rules: ir.Rules, node: ir.Node) -> str:
    match node:
        case ir.Reveal(_, audience, source):
            return f"reveal {source} to {Printer(rules).text(audience) if audience else 'everyone'}"
        case ir.Uncover(target):
            return f"uncover {target}"
        case ir.Openly():
            return Printer(rules).text(node)
        case _:
            return ""
