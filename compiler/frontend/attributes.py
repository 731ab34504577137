"""The constant attributes of an enum's members."""

from collections.abc import Iterable, Mapping

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.symbols import Symbols, typed
from lorelaw.compiler.frontend.type_errors import given_twice
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.contracts.suggestions import suggest
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, listing


def collect_attributes(game: Symbols, enum: str, parts: Iterable[s.Enum]) -> None:
    """Fills `game.attributes` for one enum. Every member must have the attributes of the first that has any."""
    members: dict[str, tuple[s.Name, dict[str, s.Value]]] = {}
    for member, values in (pair for part in parts for pair in zip(part.members, part.attributes, strict=False)):
        own: dict[str, s.Value] = {}
        for each in values:
            if own.setdefault(each.name.text, each) is not each:
                game.note(given_twice(each.name))
        members.setdefault(member.text, (member, own))
    model, expected = next((each for each in members.values() if each[1]), (None, {}))
    for member, own in members.values() if model else ():
        _compare(game, member, own, model or member, expected)
    game.attributes[enum] = {name: [own[name] for _, own in members.values() if name in own] for name in expected}
    for given in game.attributes[enum].values():
        game.references |= {each.name.span: given[0] for each in given}


def _compare(
    game: Symbols, member: s.Name, own: Mapping[str, s.Value], model: s.Name, expected: Mapping[str, s.Value]
) -> None:
    missing = [name for name in expected if name not in own]
    if extra := next((each.name for name, each in own.items() if name not in expected), None):
        message = f"`{member.text}` has the attribute `{extra.text}`, which `{model.text}` lacks."
        game.report(Code.UNKNOWN_NAME, extra.span, message, suggest(extra.text, missing, "Give it to every member."))
    elif missing:
        form = ", ".join(f"{name}: …" for name in expected)
        help = f"Every member has the same attributes. Write `{member.text}({form})`."
        game.report(Code.MISSING_VALUE, member.span, f"`{member.text}` has no value for {listing(missing)}.", help)


def read_attribute(game: Symbols, member: ir.Expr, enum: str, name: s.Name) -> Typed:
    """`member.name`, which is a constant if the member is."""
    written = game.attributes[enum]
    if name.text not in written:
        example = f"enum {enum} {{ {next(iter(game.members[enum]), 'a')}({name.text}: 1), … }}"
        otherwise = f"It has {listing(written)}." if written else f"Give one to each member: `{example}`."
        known = {attribute: values[0] for attribute, values in written.items()}
        raise game.unknown(name, f"`{enum}` has no attribute `{name.text}`.", known, otherwise)
    game.references[name.span] = written[name.text][0]
    values = typed(game.attribute_values, f"{enum}.{name.text}")
    if isinstance(member, ir.Lit):
        value = values[game.positions[str(member.value)][enum]]
        return Typed(folding.as_expression(value), value.type)
    return Typed(ir.Attribute(member, enum, name.text), values[0].type)
