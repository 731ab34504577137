"""Fields, globals and tables: their types and defaults, who sees them, and the claims that their types make."""

from collections.abc import Iterator

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.expressions import check
from lorelaw.compiler.frontend.scope import Names, Scope, fresh
from lorelaw.compiler.frontend.signatures import constant, keys, resolve_type
from lorelaw.compiler.frontend.symbols import Symbols, at
from lorelaw.compiler.frontend.types import unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import binders_of, plain
from lorelaw.contracts.type_formats import spell
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake


def written_slots(game: Symbols) -> Iterator[tuple[str, s.Slot, str | None]]:
    """The name, declaration and owner of each field and state, in order."""
    for each in game.loaded.declarations:
        if isinstance(each, s.Slot) and game.values[each.name.text] is each:
            yield each.name.text, each, None
        elif isinstance(each, s.Kind):
            kind, fields = each.name.text, game.fields.get(each.name.text, {})
            yield from ((f"{kind}.{f.name.text}", f, kind) for f in each.fields if fields.get(f.name.text) is f)


def resolve_slots(game: Symbols) -> None:
    """Fills the table of slots, all hidden for now. Visibility is resolved later, since it may read any slot."""
    for name, written, owner in written_slots(game):
        with game.recovering():
            game.slots[name] = _slot(game, name, written, owner)


def _slot(game: Symbols, name: str, written: s.Slot, owner: str | None) -> ir.Slot:
    own_keys = (ir.Param(ir.SELF, ir.KindType(owner)),) if owner else keys(game, written.keys, "A table's key")
    type = resolve_type(game, written.type)
    if isinstance(type, ir.SetType):
        held = f"{'owner: ' + owner + ', ' if owner else ''}item: {written.type.name.text}"
        help = f"Use a table: `state {written.name.text}({held}): Bool = false`."
        raise mistake(Code.BAD_TYPE, written.type.span, "State cannot hold a set.", help)
    turn, guarded = "turn" in written.modifiers, "guarded" in written.modifiers
    default = None
    if written.default:
        with game.recovering():
            default = constant(written.default, fresh(game), type)
    elif written.keys or turn:
        why = "for the rows that nothing has set" if written.keys else "to return to when a turn starts"
        game.report(
            Code.MISSING_VALUE, written.name.span, f"`{name}` needs a default, {why}.", _default_help(game, type)
        )
    keyed_by = (game.types.get(spell(key.type)) for key in own_keys)
    is_open = "public" in written.modifiers and all(not isinstance(kind, s.Kind) or kind.public for kind in keyed_by)
    if guarded and (plain(type) != ir.TEXT or is_open):
        help = "It keeps a secret such as a true name out of what the game master writes."
        game.report(Code.BAD_MODIFIER, written.name.span, "Only `Text` that can be hidden can be `guarded`.", help)
    literal = default if isinstance(default, ir.Lit) else None
    return ir.Slot(name, own_keys, type, literal, ir.HIDDEN, at(written), owner, turn, guarded, written.doc)


def _default_help(game: Symbols, type: ir.PlainType | ir.OptionalType) -> str:
    match type:
        case ir.KindType(name):
            return f"No entity is known in advance, so write `{name}? = none`."
        case ir.OptionalType():
            example = "none"
        case ir.BoolType():
            example = "false"
        case ir.IntType(low):
            example = str(low or 0)
        case ir.TextType():
            example = '""'
        case ir.EnumType(name):
            example = next(iter(game.members[name]), "…")
    return f"Add one after the type, such as `= {example}`."


def resolve_visibility(game: Symbols) -> dict[str, ir.Kind]:
    """Resolves the visibility of each slot, and returns the kinds with theirs."""
    for name, written, owner in written_slots(game):
        if slot := game.slots.get(name):
            scope = fresh(game).given_viewer(ir.VIEWER) if written.visible else fresh(game)
            scope = scope.given(ir.SELF, ir.KindType(owner)) if owner else scope.with_params(written.keys, slot.keys)
            game.slots[name] = replace(slot, visible=_visibility("public" in written.modifiers, written.visible, scope))
    kinds = {}
    for name, kind in game.types.items():
        if isinstance(kind, s.Kind):
            scope = fresh(game).given_viewer(ir.VIEWER).given(ir.SELF, ir.KindType(name))
            kinds[name] = ir.Kind(name, _visibility(kind.public, kind.visible, scope), at(kind), kind.doc)
    return kinds


def _visibility(public: bool, condition: s.Expr | None, scope: Scope) -> ir.Visibility:
    if condition is None:
        return ir.PUBLIC if public else ir.HIDDEN
    if public:
        message = "What is `public` is seen by everyone, whatever this condition says."
        scope.game.report(Code.BAD_MODIFIER, condition.span, message, "Keep either `public` or `visible if`.")
    parts = tuple(part for part in _alternatives(condition) if not _mentions_viewer(part))
    # The spectator's parts are checked again, since one may rely on a test for `none` in a part that is left out.
    return ir.Visibility(check(condition, scope, ir.BOOL), check(s.Logic(condition.span, "or", parts), scope, ir.BOOL))


def _alternatives(condition: s.Expr) -> list[s.Expr]:
    if isinstance(condition, s.Logic) and condition.op == "or":
        return [part for operand in condition.operands for part in _alternatives(operand)]
    return [condition]


def _mentions_viewer(expr: s.Expr) -> bool:
    nodes = list(s.descend([expr]))
    fields = {node.name for node in nodes if isinstance(node, s.Dot)}
    return any(isinstance(node, s.Name) and node.text == ir.VIEWER and node not in fields for node in nodes)


def implied_claims(game: Symbols) -> Iterator[ir.Claim]:
    """The `range:` and `machine:` claims."""
    for slot in game.slots.values():
        names = Names()
        binders = binders_of(replace(key, name=names.take((slot.owner or "").lower() or key.name)) for key in slot.keys)
        place = ir.Read(slot.name, tuple(ir.Var(binder.name) for binder in binders))
        match plain(slot.type):
            case ir.IntType(int(low), int(high)):
                (value,), absent = _present(slot, place)
                ends = ir.Compare(">=", value, ir.Lit(low, ir.INT)), ir.Compare("<=", value, ir.Lit(high, ir.INT))
                test = _for_all(binders, [*absent, ir.Logic("and", ends)])
                yield ir.Claim(f"range:{slot.name}", "invariant", test, slot.at, slot=slot.name)
            case ir.EnumType(name) as type if (edges := game.enums[name].edges) is not None:
                (before, after), absent = _present(slot, ir.Old(place), place)
                moves = [
                    ir.Logic(
                        "and", (ir.Compare("==", before, ir.Lit(a, type)), ir.Compare("==", after, ir.Lit(b, type)))
                    )
                    for a, b in edges
                ]
                test = _for_all(binders, [*absent, ir.Compare("==", before, after), *moves])
                yield ir.Claim(f"machine:{slot.name}", "step", test, slot.at, slot=slot.name)
            case _:
                pass


def _present(slot: ir.Slot, *values: ir.Expr) -> tuple[tuple[ir.Expr, ...], list[ir.Expr]]:
    """The values unwrapped if the slot is optional, and the tests that they are `none`."""
    if not isinstance(slot.type, ir.OptionalType):
        return values, []
    nothing = ir.Lit(None, unbounded(slot.type))
    return tuple(map(ir.Unwrap, values)), [ir.Compare("==", value, nothing) for value in values]


def _for_all(binders: tuple[ir.Binder, ...], cases: list[ir.Expr]) -> ir.Expr:
    body = folding.logic("or", cases)
    return ir.Quant("all", binders, body) if binders else body
