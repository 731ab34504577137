"""Rewrites the reference in docs/packs.md from the packs' `##` comments: `python tools/pack_reference.py`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lorelaw.dsl import syntax as s
from lorelaw.dsl.parser.ast_declarations import read_module

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "packs.md"
MARKER = "<!-- tools/pack_reference.py writes the rest of this page from rules/std. -->\n"

_INDEX_LEAD = "The types, state, constants, defs, actions and events of all packs, in alphabetical order."
_TABLES = {
    "Settings": ("Constant", "Meaning"),
    "Beside `events`": ("Parameter", "Meaning"),
    "What a world holds": ("Declaration", "Seen by", "Meaning"),
    "Events": ("Event", "By", "When"),
    "For a game's own rules": ("Action or def", "Meaning"),
    "Claims": ("Claim", "Holds that"),
}
_Row = tuple[str, tuple[str, ...]]
"""The title of a table, and cells of which the last is prose."""


@dataclass(frozen=True)
class Pack:
    name: str
    text: str
    module: s.Module

    def written(self, node: s.Node) -> str:
        return " ".join(self.text[node.span.start : node.span.end].split())

    def typed(self, each: s.Param | s.Slot) -> str:
        return self.written(each.type) + (f" = {self.written(each.default)}" if each.default else "")

    def signature(self, name: s.Name, params: Sequence[s.Param]) -> str:
        return f"{name.text}({', '.join(f'{param.name.text}: {self.typed(param)}' for param in params)})"


def read_packs() -> list[Pack]:
    texts = {f"std.{path.stem}": path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("rules/std/*.law"))}
    return [Pack(name, text, read_module(text, name)) for name, text in texts.items()]


def page() -> str:
    """The page as it should be: its own introduction, then the reference."""
    packs = read_packs()
    overview = ((_link(pack), _uses(pack), pack.module.doc.partition("\n\n")[0]) for pack in packs)
    parts = ["## The packs", _table(("Pack", "Uses", "Covers"), overview)]
    for pack in packs:
        rows = list(_rows(pack, pack.module.declarations))
        parts += [f"## {pack.name}", pack.module.doc]
        for title, header in _TABLES.items():
            if cells := [cells for table, cells in rows if table == title]:
                parts += [f"### {title}", _table(header, cells)]
    parts += ["## Which pack supplies a name", _INDEX_LEAD, _table(("Name", "Pack"), _index(packs))]
    introduction = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    return f"{introduction}{MARKER}\n" + "\n\n".join(parts) + "\n"


def _link(pack: Pack) -> str:
    return f"[`{pack.name}`](#{pack.name.replace('.', '')})"


def _index(packs: Iterable[Pack]) -> list[tuple[str, str]]:
    rows = {
        (f"`{name}`", _link(pack) + "".join(f", with `{other}`" for other in needs))
        for pack in packs
        for name, needs in _names(pack.module.declarations)
    }
    return sorted(rows, key=lambda row: (row[0].casefold(), row))


def _names(declarations: Iterable[s.Declaration], needs: Sequence[str] = ()) -> Iterator[tuple[str, Sequence[str]]]:
    """Each name that a game can write, with the other packs that its declaration depends on."""
    for each in declarations:
        match each:
            case s.With(packs=packs, declarations=inner):
                yield from _names(inner, [*needs, *(other.text for other in packs)])
            case s.Kind():
                yield from () if each.extend else [(each.name.text, needs)]
                yield from ((f"{each.name.text}.{field.name.text}", needs) for field in each.fields)
            case s.Enum(extend=True):
                yield from ((f"{each.name.text}.{member.text}", needs) for member in each.members)
            case s.Const() | s.Enum() | s.Slot() | s.Def() | s.Action() | s.Event():
                yield each.name.text, needs
            case _:
                pass


def _uses(pack: Pack) -> str:
    return ", ".join(
        each.name.text.removeprefix("std.") for each in pack.module.declarations if isinstance(each, s.Use)
    )


def _rows(pack: Pack, declarations: Iterable[s.Declaration]) -> Iterator[_Row]:
    for each in declarations:
        match each:
            case s.With(packs=packs, declarations=inner):
                note = f"*With {' and '.join(other.text for other in packs)}.*"
                yield from ((table, (*cells, f"{note} {prose}")) for table, (*cells, prose) in _rows(pack, inner))
            case s.Const(doc=doc) if doc:
                yield "Settings", (f"`{each.name.text} = {pack.written(each.value)}`", doc)
            case s.Hook(params=params):
                yield from (("Beside `events`", (f"`{it.name.text}: {pack.typed(it)}`", it.doc)) for it in params)
            case s.Slot() if "turn" in each.modifiers:
                pass
            case s.Enum() | s.Kind() | s.Slot():
                yield from (("What a world holds", cells) for cells in _contents(pack, each))
            case s.Extension(params=()):
                pass
            case s.Event() | s.Reaction() | s.Extension():
                yield from (("Events", cells) for cells in _happening(pack, each))
            case s.Action(doc=doc) | s.Def(doc=doc) if doc:
                result = f": {pack.written(each.type)}" if isinstance(each, s.Def) else ""
                yield "For a game's own rules", (f"`{pack.signature(each.name, each.params)}{result}`", doc)
            case s.Claim():
                yield "Claims", (f"{each.form} `{each.name.text}`", each.doc)
            case _:
                pass


def _contents(pack: Pack, each: s.Enum | s.Kind | s.Slot) -> Iterator[tuple[str, str, str]]:
    name = each.name.text
    match each:
        case s.Enum():
            yield f"`{name} {{ {', '.join(dict.fromkeys(member.text for member in each.members))} }}`", "", each.doc
        case s.Kind():
            if not each.extend:
                yield f"kind `{name}`", _seen_by(pack, each.visible, "everyone" * each.public), each.doc
            for field in each.fields:
                seen = _seen_by(pack, field.visible, "whoever sees the entity" * ("public" in field.modifiers))
                yield f"`{name}.{field.name.text}: {pack.typed(field)}`", seen, field.doc
        case s.Slot():
            place = pack.signature(each.name, each.keys) if each.keys else name
            seen = _seen_by(pack, each.visible, "everyone" * ("public" in each.modifiers))
            yield f"`{place}: {pack.typed(each)}`", seen, each.doc


def _seen_by(pack: Pack, condition: s.Expr | None, public: str) -> str:
    return f"`{pack.written(condition)}`" if condition else public or "the game master"


def _happening(pack: Pack, each: s.Event | s.Reaction | s.Extension) -> Iterator[tuple[str, str, str]]:
    signature = f"`{pack.signature(each.name, each.params)}`"
    prose = " ".join([each.doc, *(f"`{param.name.text}`: {param.doc}" for param in each.params if param.doc)])
    match each:
        case s.Event():
            yield signature, ", ".join([each.by.text, *sorted(each.modifiers)]), prose
        case s.Reaction():
            yield signature, "itself", prose
        case s.Extension():
            yield signature, "(more parameters)", prose


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ("| " + " | ".join(" ".join(cell.split()) for cell in row) + " |" for row in (header, *rows))
    return "\n".join([next(lines), "|" + "---|" * len(header), *lines])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
