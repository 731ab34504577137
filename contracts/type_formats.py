"""The ways in which a type of the rules is written out: as source, in words, in a signature and as JSON Schema."""

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.rules_index import RulesIndex


def spell(of: ir.Type) -> str:
    """A type as a rule file writes it: `set of Guest`."""
    match of:
        case ir.BoolType():
            return "Bool"
        case ir.IntType(low, high):
            return "Int" if low is None else f"Int in {low}..{high}"
        case ir.TextType():
            return "Text"
        case ir.EnumType(name) | ir.KindType(name):
            return name
        case ir.OptionalType(inner):
            return f"{spell(inner)}?"
        case ir.SetType(inner):
            return f"set of {spell(inner)}"


def describe(of: ir.Type) -> str:
    """A type as a compiler error names it: "a condition", "a `Guest` or `none`"."""
    match of:
        case ir.BoolType():
            return "a condition"
        case ir.IntType():
            return "a number"
        case ir.TextType():
            return "text"
        case ir.EnumType(name) | ir.KindType(name):
            return article(name, f"`{name}`")
        case ir.OptionalType(inner):
            return f"{describe(inner)} or `none`"
        case ir.SetType():
            return f"a `{spell(of)}`"


def accepted_values(index: RulesIndex, of: ir.Type) -> str:
    """The JSON values of a type, in words that follow "must be": "a whole number from 1 to 6"."""
    match of:
        case ir.BoolType():
            return "true or false"
        case ir.IntType(None, None):
            return "a whole number"
        case ir.IntType(low, high):
            bounds = f"at most {high}" if low is None else f"at least {low}" if high is None else None
            return f"a whole number of {bounds}" if bounds else f"a whole number from {low} to {high}"
        case ir.TextType():
            return "text"
        case ir.EnumType(name):
            return f"one of {', '.join(index.enums[name].members)}"
        case ir.KindType(name):
            return f"the id of {article(name)}"
        case ir.OptionalType(inner):
            return f"{accepted_values(index, inner)}, or null"
        case ir.SetType(inner):
            return f"a list, each item {accepted_values(index, inner)}"


def signature_type(index: RulesIndex, of: ir.Type) -> str:
    """A type as an event's signature shows it to a model: `1..6`, `red|blue`, `[Guest]`."""
    match of:
        case ir.BoolType():
            return "Bool"
        case ir.IntType(None, None):
            return "Int"
        case ir.IntType(low, high):
            return f"{'' if low is None else low}..{'' if high is None else high}"
        case ir.TextType():
            return "Text"
        case ir.EnumType(name):
            return "|".join(index.enums[name].members)
        case ir.KindType(name):
            return name
        case ir.OptionalType(inner):
            return f"{signature_type(index, inner)}?"
        case ir.SetType(inner):
            return f"[{signature_type(index, inner)}]"


def type_schema(index: RulesIndex, of: ir.Type) -> dict[str, Json]:
    """A type as a JSON Schema."""
    match of:
        case ir.BoolType():
            return {"type": "boolean"}
        case ir.IntType(low, high):
            return {
                "type": "integer",
                **{key: it for key, it in (("minimum", low), ("maximum", high)) if it is not None},
            }
        case ir.TextType():
            return {"type": "string"}
        case ir.EnumType(name):
            return {"type": "string", "enum": list(index.enums[name].members)}
        case ir.KindType(name):
            return {"type": "string", "description": f"The id of {article(name)}."}
        case ir.OptionalType(inner):
            return {"anyOf": [type_schema(index, inner), {"type": "null"}]}
        case ir.SetType(inner):
            return {"type": "array", "items": type_schema(index, inner)}


def article(name: str, written: str | None = None) -> str:
    """`a Guest` or `an Elder`. `written` replaces the name after the article."""
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} {written or name}"
