"""The requests and notifications that the language server answers."""

from collections import Counter

from lsprotocol import types as lsp

from lorelaw.cli.lsp.server import Server, line_at
from lorelaw.cli.lsp.verdicts import Place, Verdicts
from lorelaw.compiler.editor import navigation
from lorelaw.compiler.editor.completion import complete
from lorelaw.compiler.editor.project import Project
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.dsl.formatter.formatter import format_text

_Item = lsp.CompletionItemKind
_Symbol = lsp.SymbolKind
_KINDS: dict[type, tuple[_Item, _Symbol]] = {
    s.Kind: (_Item.Class, _Symbol.Class),
    s.Enum: (_Item.Enum, _Symbol.Enum),
    s.Name: (_Item.EnumMember, _Symbol.EnumMember),
    s.Slot: (_Item.Field, _Symbol.Field),
    s.Const: (_Item.Constant, _Symbol.Constant),
    s.Def: (_Item.Function, _Symbol.Function),
    s.Action: (_Item.Method, _Symbol.Method),
    s.Event: (_Item.Event, _Symbol.Event),
    s.Extension: (_Item.Event, _Symbol.Event),
    s.Reaction: (_Item.Event, _Symbol.Event),
    s.Hook: (_Item.Event, _Symbol.Event),
    s.Claim: (_Item.Value, _Symbol.Boolean),
    type(None): (_Item.Keyword, _Symbol.Key),
}
_OTHER = _Item.Variable, _Symbol.Object

server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.edit(params.text_document.uri, params.text_document.text)
    server.check(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.edit(params.text_document.uri, server.workspace.get_text_document(params.text_document.uri).source)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.check(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.edit(params.text_document.uri, None)


def _file(document: lsp.TextDocumentIdentifier) -> tuple[Project, str]:
    path = server.path(document.uri)
    project = server.project(path)
    return project, project.name(path) or project.game.entry


def _cursor(params: lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams) -> tuple[Project, str, int]:
    return *_file(params.text_document), server.offset(server.path(params.text_document.uri), params.position)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    project, file, offset = _cursor(params)
    found = navigation.meaning(project, file, offset)
    if found is None:
        return None
    fence = "`" * 3
    while fence in found.code:
        fence += "`"
    text = f"{fence}law\n{found.code}\n{fence}\n\n" * bool(found.code) + found.doc
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text.strip()), server.range(project, found.span))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    project, file, offset = _cursor(params)
    span = navigation.definition(project, file, offset)
    return server.location(project, span) if span else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    project, file, offset = _cursor(params)
    left_out = None if params.context.include_declaration else navigation.definition(project, file, offset)
    return [server.location(project, span) for span in navigation.references(project, file, offset) if span != left_out]


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    path = server.path(params.text_document.uri)
    return [
        lsp.CompletionItem(
            each.text,
            kind=_KINDS.get(type(each.declared), _OTHER)[0],
            detail=each.detail or None,
            documentation=(each.declared.doc or None) if isinstance(each.declared, s.Named) else None,
        )
        for each in complete(path, server.buffers, server.offset(path, params.position))
    ]


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    project, file = _file(params.text_document)

    def symbol(declared: s.Named) -> lsp.DocumentSymbol:
        kind = _KINDS.get(type(declared), _OTHER)[1]
        whole, name = server.range(project, declared.span), server.range(project, declared.name.span)
        fields = [symbol(field) for field in declared.fields] if isinstance(declared, s.Kind) else None
        return lsp.DocumentSymbol(declared.name.text.strip() or '""', kind, whole, name, children=fields)

    return [symbol(each) for each in project.symbols.declared(s.Named) if each.span.file == file]


@server.feature(lsp.TEXT_DOCUMENT_CODE_LENS)
def lenses(params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    """The verdicts, above the lines that they are about."""
    project, file = _file(params.text_document)
    verdicts = server.verdicts(project)
    claims = verdicts.claims if isinstance(verdicts, Verdicts) else ()
    lines: dict[int, list[str]] = {}
    for claim in claims:
        if claim.at.file == file:
            lines.setdefault(claim.at.line, []).append(f"{claim.id.partition(':')[0]} {claim.verdict}")
    header = project.symbols.loaded.header
    if claims and header and header.span.file == file:
        lines[header.span.line] = [
            f"{n} {verdict}" for verdict, n in sorted(Counter(c.verdict for c in claims).items())
        ]
    return [
        lsp.CodeLens(server.range(project, line_at(project, Place(file, line, 1))), lsp.Command(", ".join(words), ""))
        for line, words in sorted(lines.items())
    ]


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def formatting(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    text = server.buffers[server.path(params.text_document.uri)]
    try:
        formatted = format_text(text, "")
    except RulesError:
        return None  # The mistake is underlined already.
    if formatted == text:
        return []
    if "\r\n" in server.workspace.get_text_document(params.text_document.uri).source:
        formatted = formatted.replace("\n", "\r\n")
    return [lsp.TextEdit(lsp.Range(lsp.Position(0, 0), server.position(text, len(text))), formatted)]


@server.feature(lsp.SHUTDOWN)
def shutdown(params: None) -> None:
    """Notes that the editor is ending the session in good order."""
    server.was_shut_down = True


@server.feature(lsp.EXIT)
def exiting(params: None) -> None:
    """The protocol asks for status 1 after an `exit` with no `shutdown` before it."""
    server.exit_status = 0 if server.was_shut_down else 1
