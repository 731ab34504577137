"""`lorelaw lsp` as a real process, driven by a real client."""

import asyncio
import os
import subprocess
import sys

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

GAME = """game shop version "1.0.0"
use "./parts/stock.law"

event sell() by gm {
  require stock > 0 else SOLD_OUT "😀 Only {stock} left."
  stock -= 1
}

invariant never_oversold: stock >= 0
"""
STOCK = "## Loaves on the shelf.\nstate stock: Int = 3\nevent bake() by gm { stock += 1 }\n"


class Editor:
    def __init__(self, folder):
        self.folder, self.client, self.shown, self.news = folder, LanguageClient("test", "1"), {}, asyncio.Event()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.shown[params.uri] = list(params.diagnostics)
            self.news.set()

        @self.client.feature(lsp.WORKSPACE_CODE_LENS_REFRESH)
        def refresh(params):
            self.news.set()

    async def start(self):
        environment = {**os.environ, "LORELAW_HOME": str(self.folder / "home")}
        await self.client.start_io(sys.executable, "-m", "lorelaw", "lsp", "--stdio", env=environment)
        workspace = lsp.WorkspaceClientCapabilities(code_lens=lsp.CodeLensWorkspaceClientCapabilities(True))
        await self.client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(workspace)))
        self.client.initialized(lsp.InitializedParams())

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def id(self, name):
        return lsp.TextDocumentIdentifier(name if ":" in name else (self.folder / name).as_uri())

    def open(self, name, text):
        self.client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(self.id(name).uri, "law", 1, text))
        )

    def type(self, name, text):
        document = lsp.VersionedTextDocumentIdentifier(2, self.id(name).uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    def save(self, name, text):
        self.type(name, text)
        (self.folder / name).write_text(text, encoding="utf-8")
        self.client.text_document_did_save(lsp.DidSaveTextDocumentParams(self.id(name)))

    async def diagnostics(self, name, *codes):
        while (shown := self.shown.get(self.id(name).uri)) is None or tuple(each.code for each in shown) != codes:
            await self.news.wait()
            self.news.clear()
        return shown

    async def lenses(self, name):
        while not (found := await self.client.text_document_code_lens_async(lsp.CodeLensParams(self.id(name)))):
            await self.news.wait()
            self.news.clear()
        return {lens.range.start.line: lens.command.title for lens in found}


def columns(found):
    return found.range.start.line, found.range.start.character, found.range.end.character


async def reading(editor):
    client, game, stock = editor.client, editor.id("game.law"), editor.id("parts/stock.law")
    in_message = lsp.Position(4, 45)
    hover = await client.text_document_hover_async(lsp.HoverParams(game, in_message))
    assert hover.contents.value == "```law\nstate stock: Int = 3\n```\n\nLoaves on the shelf."
    assert columns(hover) == (4, 44, 49), "the emoji before it is two UTF-16 units"
    keyword = await client.text_document_hover_async(lsp.HoverParams(game, lsp.Position(4, 3)))
    assert "Refuses the event" in keyword.contents.value
    place = await client.text_document_definition_async(lsp.DefinitionParams(game, in_message))
    assert (place.uri, columns(place)) == (stock.uri, (1, 6, 11))
    used = await client.text_document_definition_async(lsp.DefinitionParams(game, lsp.Position(1, 8)))
    assert used.uri == stock.uri
    mentions = await client.text_document_references_async(
        lsp.ReferenceParams(lsp.ReferenceContext(False), game, in_message)
    )
    assert [each.range.start.line for each in mentions] == [4, 4, 5, 8, 2]
    symbols = await client.text_document_document_symbol_async(lsp.DocumentSymbolParams(game))
    assert [each.name for each in symbols] == ["sell", "never_oversold"]


async def typing(editor):
    client, game = editor.client, editor.id("game.law")
    editor.type("game.law", GAME.replace("stock -= 1", "stok -= 1"))
    (mistake,) = await editor.diagnostics("game.law", "unknown_name")
    assert (columns(mistake), mistake.message.split("\n")[1]) == ((5, 2, 6), "Did you mean `stock`?")
    items = await client.text_document_completion_async(lsp.CompletionParams(game, lsp.Position(5, 4)))
    assert [(item.detail, item.documentation) for item in items if item.label == "stock"] == [
        ("state stock: Int = 3", "Loaves on the shelf.")
    ]
    editor.type("game.law", GAME.replace("stock -= 1", "  stock-=1").replace("\n", "\r\n"))
    await editor.diagnostics("game.law")
    (edit,) = await client.text_document_formatting_async(
        lsp.DocumentFormattingParams(game, lsp.FormattingOptions(2, True))
    )
    assert (edit.new_text, edit.range.end.line) == (GAME.replace("\n", "\r\n"), 9)

    # A used file is judged as part of its game, unsaved edits included.
    editor.open("parts/stock.law", STOCK.replace("stock: Int", "stock: Itn"))
    await editor.diagnostics("parts/stock.law", "unknown_name")
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(editor.id("parts/stock.law")))
    await editor.diagnostics("parts/stock.law")
    editor.open("untitled:Untitled-1", 'game new version "1" state')
    await editor.diagnostics("untitled:Untitled-1", "syntax")


async def saving(editor):
    editor.save("game.law", GAME.replace("stock > 0", "stock >= 0"))
    (broken,) = await editor.diagnostics("game.law", "broken")
    assert columns(broken) == (8, 0, 36)
    assert "sell()" in broken.message, "it tells the story"
    assert (await editor.lenses("game.law"))[8] == "never_oversold broken"
    editor.type("game.law", GAME)
    await editor.diagnostics("game.law")
    (editor.folder / "worlds").mkdir()
    (editor.folder / "worlds" / "w.json").write_text('{"state": {"stok": 1}}')
    editor.save("game.law", GAME + "\n")
    (failure,) = await editor.diagnostics("game.law", "not_checked")
    assert "w.json:1" in failure.message


def test_a_designers_session(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "game.law").write_text(GAME, encoding="utf-8")
    (tmp_path / "parts" / "stock.law").write_text(STOCK, encoding="utf-8")

    async def session():
        editor = Editor(tmp_path)
        await editor.start()
        try:
            async with asyncio.timeout(120):
                editor.open("game.law", GAME)
                assert (await editor.lenses("game.law"))[8] == "never_oversold proved"
                await reading(editor)
                await typing(editor)
                await saving(editor)
        finally:
            await editor.stop()

    asyncio.run(session())


def test_it_leaves_quietly_when_its_input_ends():
    # That is how the VS Code extension finds out whether the server can run.
    ended = subprocess.run([sys.executable, "-m", "lorelaw", "lsp"], input=b"", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (0, b"")
