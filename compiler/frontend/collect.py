"""Enters every declaration under its name, with the fields and members that `extend` adds."""

from lorelaw.compiler.frontend.attributes import collect_attributes
from lorelaw.compiler.frontend.names import FUNCTIONS
from lorelaw.compiler.frontend.scope import IMPLICIT
from lorelaw.compiler.frontend.symbols import Symbols, at
from lorelaw.compiler.frontend.types import BUILT_IN
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

PHASES = ("turn_start", "turn_end")

_LITERALS = ("true", "false", "none", "not", "if")


def collect(game: Symbols) -> None:
    """Fills the tables of syntax, and the enums."""
    for each in game.loaded.declarations:
        match each:
            case s.Enum(extend=False) | s.Kind(extend=False):
                _refuse_reserved(game, each.name, (*BUILT_IN, *_LITERALS))
                if each.name.text not in BUILT_IN and game.add(game.types, each):
                    (game.members if isinstance(each, s.Enum) else game.fields)[each.name.text] = {}
            case s.Const(override=False) | s.Slot() | s.Def():
                is_called = isinstance(each, s.Def) or (isinstance(each, s.Slot) and bool(each.keys))
                _refuse_reserved(
                    game, each.name, (*IMPLICIT, *_LITERALS, "everyone", *(FUNCTIONS if is_called else ()))
                )
                game.add(game.values, each)
            case s.Action():
                game.add(game.actions, each)
            case s.Event() | s.Reaction():
                _refuse_reserved(game, each.name, PHASES)
                game.add(game.rules, each)
            case _:
                pass
    for name in game.fields.keys() & game.values.keys():
        game.duplicate(game.values[name].name, game.types[name].name)
    _collect_fields(game)
    _collect_members(game)
    _collect_viewer(game)


def _refuse_reserved(game: Symbols, name: s.Name, reserved: tuple[str, ...]) -> None:
    if name.text in reserved:
        game.report(Code.RESERVED_NAME, name.span, f"`{name.text}` already has a meaning.", "Choose another name.")


def _collect_fields(game: Symbols) -> None:
    kinds = game.kinds
    for each in sorted(game.declared(s.Kind), key=lambda kind: kind.extend):
        with game.recovering():
            if each.extend:
                game.find(kinds, each.name, "kind", "`extend` adds to a kind that is declared elsewhere.")
            if each.extend or kinds.get(each.name.text) is each:
                for field in each.fields:
                    game.add(game.fields[each.name.text], field)


def _collect_members(game: Symbols) -> None:
    enums = {name: each for name, each in game.types.items() if isinstance(each, s.Enum)}
    parts = {name: [each] for name, each in enums.items()}
    for each in game.declared(s.Enum):
        if each.extend:
            with game.recovering():
                base = game.find(
                    enums, each.name, "enum or machine", "`extend` adds to one that is declared elsewhere."
                )
                if (base.edges is None) != (each.edges is None):
                    form = "enum" if base.edges is None else "machine"
                    message = f"`{base.name.text}` is declared with `{form}`."
                    raise mistake(Code.BAD_MODIFIER, each.name.span, message, f"Write `extend {form}`.")
                parts[each.name.text].append(each)
    for name, base in enums.items():
        members = game.members[name]
        for member in (member for part in parts[name] for member in part.members):
            first = game.references[member.span] = members.setdefault(member.text, member)
            if first is not member and base.edges is None:
                game.duplicate(member, first)
        for position, text in enumerate(members):
            game.positions.setdefault(text, {})[name] = position
        if not members:
            game.report(
                Code.MISSING_VALUE, base.name.span, f"`{name}` has no members.", "List them between the braces."
            )
        collect_attributes(game, name, parts[name])
        edges = tuple(dict.fromkeys(edge for part in parts[name] for edge in part.edges or ()))
        game.enums[name] = ir.Enum(name, tuple(members), at(base), None if base.edges is None else edges, base.doc)


def _collect_viewer(game: Symbols) -> None:
    viewers = game.declared(s.Viewer)
    for extra in viewers[1:]:
        help = f"The other is at {viewers[0].span}. One kind has a point of view: keep one of them."
        game.report(Code.DUPLICATE, extra.name.span, "This game already has a `viewer`.", help)
    if viewers:
        with game.recovering():
            help = "`viewer` names the kind whose entities have a point of view."
            game.find(game.kinds, viewers[0].name, "kind", help)
            game.viewer = ir.KindType(viewers[0].name.text)
