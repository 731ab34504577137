"""The messages for type errors."""

from lorelaw.compiler.frontend.names import usage
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe, spell
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, listing, mistake

_FUNCTIONS = {
    "min": ("two or more numbers", "min(a, b)"),
    "max": ("two or more numbers", "max(a, b)"),
    "abs": ("one number", "abs(a - b)"),
    "old": ("one value", "old(clock)"),
    "openly": ("one value", "openly(p.coins > 10)"),
    "sees": ("a viewer, and what they may see", "sees(v, p.name)"),
}


def wrong_type(expr: s.Expr, found: ir.Type, wanted: ir.Type, scope: Scope) -> CompileError:
    """The mistake of `expr`, which is a `found`, where a `wanted` belongs."""
    text = scope.game.quote(expr)
    if isinstance(expr, s.Constant) and expr.value is None:
        help = f"Only a type with `?`, such as `{spell(plain(wanted))}?`, has `none`."
        return mistake(Code.TYPE_MISMATCH, expr.span, f"This must be {describe(wanted)}, so it cannot be `none`.", help)
    if found == ir.OptionalType(plain(wanted)) and not isinstance(wanted, ir.SetType):
        help = f"Test {text[:-1]} != none` first, with `and`, `if`, `where` or `require`. A write undoes the test."
        if isinstance(expr, s.Selection):
            help = f"There may be no candidate. Say what to use then, as in `({expr.op}(…) otherwise …)`, or name it "
            help += "with `let` and test that."
        return mistake(Code.MAYBE_NONE, expr.span, f"{text} may be `none` here.", help)
    message = f"This must be {describe(wanted)}, but {text} is {describe(found)}."
    return mistake(Code.TYPE_MISMATCH, expr.span, message, _fix(expr, found, wanted, scope))


def incomparable(expr: s.Binary, left: ir.Type, right: ir.Type, scope: Scope) -> CompileError:
    """The mistake of comparing values of two types."""
    message = f"This compares {describe(plain(left))} with {describe(plain(right))}."
    return mistake(Code.TYPE_MISMATCH, expr.span, message, _fix(expr.right, plain(right), plain(left), scope))


def _fix(expr: s.Expr, found: ir.Type, wanted: ir.Type, scope: Scope) -> str:
    game, text = scope.game, scope.game.quote(expr)[1:-1]
    literal = expr.value if isinstance(expr, s.Constant) else None
    if isinstance(wanted, ir.SetType) and found == wanted.inner:
        return f"A set of one is written `{{{text}}}`."
    if isinstance(found, ir.SetType):
        return "Test a set with `x in …`, or go through it with `for`, `all`, `some` or `count`."
    match plain(wanted), found:
        case ir.BoolType(), ir.OptionalType():
            return f"To ask whether there is one, write `{text} != none`."
        case ir.BoolType(), ir.IntType():
            return "Write `true` or `false`." if literal is not None else f"Compare it, as in `{text} > 0`."
        case ir.BoolType(), ir.TextType() if literal in ("true", "false"):
            return f"Write `{literal}` without quotes."
        case ir.BoolType(), _ if literal is None:
            return "Compare it with `==` or `!=`. Each side of `and` and `or` is a whole condition."
        case ir.IntType(), ir.BoolType():
            return f"To turn a condition into a number, write `if {text} then 1 else 0`."
        case ir.IntType(), ir.TextType():
            return "Write a number without quotes. Text cannot be turned into one."
        case ir.EnumType(name), ir.TextType() if literal in game.members[name]:
            return f"Write `{name}.{literal}`, without quotes."
        case ir.EnumType(name), _:
            return f"`{name}` has {listing(game.members[name])}."
        case ir.KindType(), ir.TextType():
            return "Rules cannot name one entity of a world. Keep it in a `state`, or take it as a parameter."
        case _, ir.KindType(kind):
            slots = {name: game.slots.get(f"{kind}.{name}") for name in game.fields[kind]}
            fitting = [
                f"{text}.{name}" for name, slot in slots.items() if slot and describe(slot.type) == describe(wanted)
            ]
            if fitting:
                return f"Did you mean {listing(fitting[:3], 'or')}?"
        case _:
            pass
    return f"Give a value of the type `{spell(wanted)}`."


def wrong_arity(call: s.Call, wanted: int, scope: Scope) -> CompileError:
    """The mistake of a call with too many arguments or too few."""
    declared = scope.game.references[call.name.span]
    takes = {0: "no arguments", 1: "1 argument"}.get(wanted, f"{wanted} arguments")
    help = (
        f"It is declared as `{usage(scope.game, declared)}`."
        if isinstance(declared, s.Slot | s.Def | s.Routine)
        else ""
    )
    return mistake(Code.ARGUMENTS, call.span, f"`{call.name.text}` takes {takes}, not {len(call.args)}.", help)


def misused_function(call: s.Call) -> CompileError:
    """The mistake of a built-in with the wrong number of arguments."""
    takes, example = _FUNCTIONS[call.name.text]
    return mistake(Code.ARGUMENTS, call.span, f"`{call.name.text}` takes {takes}.", f"Write it as in `{example}`.")


def misspelt_enum(base: s.Name, member: s.Name, scope: Scope) -> None:
    """Refuses `base.member` where `base` means nothing and only an enum has such a member."""
    game = scope.game
    enums = list(game.positions.get(member.text, ()))
    is_field = any(member.text in fields for fields in game.fields.values())
    if enums and not is_field and base.text not in game.types:
        raise game.unknown(
            base, f"There is no enum `{base.text}`.", enums, f"`{enums[0]}` has a member `{member.text}`."
        )


def given_twice(name: s.Name) -> CompileError:
    """The mistake of a second value under one name."""
    return mistake(Code.DUPLICATE, name.span, f"`{name.text}` is given twice.", "Keep one of them.")
