"""What a name stands for, and where else it is used."""

from typing import NamedTuple

from lorelaw.compiler.editor.project import Project
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Span
from lorelaw.dsl.parser import syntax_hints
from lorelaw.dsl.parser.lexer import NAME, tokenize

_MOST_LINES = 12
_HasName = s.Named | s.Let | s.Roll | s.Pool | s.Pick | s.Create | s.Binder | s.Value


class Meaning(NamedTuple):
    """Hover text for the word at `span`: its declaration or an example, and its documentation."""

    span: Span
    code: str
    doc: str


def meaning(project: Project, file: str, offset: int) -> Meaning | None:
    """What to show for the word at `offset`."""
    if found := _reference(project, file, offset):
        span, declared = found
        return Meaning(span, outline(project, declared), documentation(project, declared))
    text = project.texts[file]
    start = text.rfind("\n", 0, offset) + 1
    for token in tokenize(text[start:].partition("\n")[0], Span(file, start, start, text.count("\n", 0, start) + 1, 1)):
        if token.kind == NAME and token.span.start <= offset <= token.span.end and token.text in syntax_hints.MEANINGS:
            example = syntax_hints.EXAMPLES.get(token.text, "").replace("` or `", "\n")
            return Meaning(token.span, example, syntax_hints.MEANINGS[token.text])
    return None


def documentation(project: Project, declared: s.Node) -> str:
    """The `##` text of a declaration, and the pack that supplies it if one does."""
    doc, file = declared.doc if isinstance(declared, s.Named) else "", declared.span.file
    return f"{doc}\n\nFrom the pack `{file}`.".strip() if file in project.symbols.loaded.packs else doc


def definition(project: Project, file: str, offset: int) -> Span | None:
    """Where the name at `offset` is declared, or the start of the file that a `use` names."""
    for span, used in project.symbols.loaded.uses.items():
        if span.file == file and span.start <= offset <= span.end and used in project.texts:
            return Span(used, 0, 0, 1, 1)
    found = _reference(project, file, offset)
    return _own_name(found[1]).span if found else None


def references(project: Project, file: str, offset: int) -> list[Span]:
    """Every mention of the name at `offset`, its declaration included."""
    found = _reference(project, file, offset)
    spans = (span for span, node in project.symbols.references.items() if found and node is found[1])
    return sorted(spans, key=lambda span: (span.file, span.start))


def outline(project: Project, declared: s.Node) -> str:
    """A declaration as it is written, without its statements."""
    if isinstance(declared, s.Name):
        return _member_outline(project, declared)
    span = declared.span
    text = project.texts[span.file][span.start : span.end]
    if isinstance(declared, s.Routine):
        head = text[: declared.body[0].span.start - span.start] if declared.body else text
        text = text[: max(each.span.start for each in tokenize(head, Span("", 0, 0, 1, 1)) if each.kind == "{")]
    lines = text.rstrip().split("\n")
    return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "  …"])


def _member_outline(project: Project, member: s.Name) -> str:
    game = project.symbols
    enum = next(name for name, members in game.members.items() if members.get(member.text) is member)
    position = game.positions[member.text][enum]
    values = [game.text(each[position]) for each in game.attributes[enum].values() if position < len(each)]
    return f"{enum}.{member.text}({', '.join(values)})" if values else f"{enum}.{member.text}"


def _reference(project: Project, file: str, offset: int) -> tuple[Span, s.Node] | None:
    found = project.symbols.references.items()
    return next(((span, node) for span, node in found if span.file == file and span.start <= offset <= span.end), None)


def _own_name(declared: s.Node) -> s.Node:
    return declared.name if isinstance(declared, _HasName) else declared
