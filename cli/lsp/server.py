"""The language server's state: each open file's game, its mistakes, and the verdicts on what was last saved."""

import asyncio
import os
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from lorelaw import __version__
from lorelaw.cli.lsp.verdicts import Failure, Place, Verdicts, prove
from lorelaw.compiler.editor.project import Project, open_project
from lorelaw.compiler.frontend import lints
from lorelaw.dsl.diagnostics import MAX_SHOWN, Span
from lorelaw.runtime.io.files import plain_text

_TYPING_PAUSE = 0.15


class Server(LanguageServer):
    """The language server. An edit only discards the cached analysis, and the next request redoes it."""

    def __init__(self) -> None:
        # Full sync, because pygls also splits lines at U+2028 and form feeds, and would misplace a partial change.
        super().__init__("lorelaw", __version__, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self.buffers: dict[Path, str] = {}
        self.was_shut_down = False
        self.exit_status = 0
        self._uris: dict[Path, str] = {}
        self._projects: dict[Path, Project] = {}
        self._verdicts: dict[Path, tuple[dict[str, str], Verdicts | Failure]] = {}
        """For each entry file, the texts that were checked and what was found."""
        self._proofs: dict[Path, asyncio.Task[None]] = {}
        self._published: dict[str, list[lsp.Diagnostic]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def path(self, uri: str) -> Path:
        """The file of a URI. A buffer that was never saved gets a path that does not exist."""
        on_disk = to_fs_path(uri) if uri.startswith("file:") else None
        return Path(os.path.abspath(on_disk or os.path.join(os.sep, "unsaved", uri.encode().hex() + ".law")))

    def uri(self, path: Path) -> str:
        """The URI of a file, as the editor spelt it if it is open."""
        return self._uris.get(path) or path.as_uri()

    def project(self, path: Path) -> Project:
        """The game of an open file."""
        if path not in self._projects:
            self._projects[path] = open_project(path, self.buffers)
        return self._projects[path]

    def edit(self, uri: str, text: str | None) -> None:
        """Notes a file's new text, or with `None` that it was closed."""
        path = self.path(uri)
        if text is None:
            self.buffers.pop(path, None)
        else:
            self.buffers[path], self._uris[path] = plain_text(text), uri
        self._projects.clear()
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_TYPING_PAUSE, self.publish)

    def check(self, uri: str) -> None:
        """Starts to prove the game of a file, if it is saved and has no mistakes."""
        self._projects.clear()
        project = self.project(self.path(uri))
        entry = project.game.path
        if running := self._proofs.pop(entry, None):
            running.cancel()
        if not project.diagnostics and project.is_saved():
            self._proofs[entry] = asyncio.create_task(self._prove(project))

    async def _prove(self, project: Project) -> None:
        self._verdicts[project.game.path] = project.texts, await prove(project.game.path)
        self.publish()

    def verdicts(self, project: Project) -> Verdicts | Failure | None:
        """The last check's result, if the text has not changed since."""
        texts, found = self._verdicts.get(project.game.path, (None, None))
        return found if texts == project.texts else None

    def publish(self) -> None:
        """Sends each file's diagnostics, if they differ from the last sent."""
        current: dict[str, list[lsp.Diagnostic]] = {self.uri(path): [] for path in self.buffers}
        for project in {project.game.path: project for project in map(self.project, self.buffers)}.values():
            for span, diagnostic in self._diagnostics(project):
                if diagnostic not in (shown := current.setdefault(self.uri(project.path(span.file)), [])):
                    shown.append(diagnostic)
        for uri in current.keys() | self._published.keys():
            if current.get(uri, []) != self._published.get(uri):
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, current.get(uri, [])))
        self._published = current
        workspace = self.client_capabilities.workspace
        if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
            self.workspace_code_lens_refresh(None)

    def _diagnostics(self, project: Project) -> list[tuple[Span, lsp.Diagnostic]]:
        error, warning = lsp.DiagnosticSeverity.Error, lsp.DiagnosticSeverity.Warning
        found = [
            (each.span, error, each.code.value, [each.message, each.help]) for each in project.diagnostics[:MAX_SHOWN]
        ]
        found += [(each.span, warning, each.code, [each.message, each.help]) for each in project.symbols.lints]
        match self.verdicts(project):
            case Verdicts(claims, warnings):
                found += [
                    (
                        line_at(project, claim.at),
                        error if claim.verdict == "broken" else warning,
                        claim.verdict,
                        [f"{claim.id} is {claim.verdict}. {claim.message}", *claim.told, claim.help],
                    )
                    for claim in claims
                    if claim.verdict != "proved"
                ]
                found += [
                    (line_at(project, each.at), warning, each.code, [each.message, each.help])
                    for each in warnings
                    if each.code not in lints.CODES
                ]
            case Failure() as failure:
                found.append((line_at(project, Place(project.game.entry, 1, 1)), error, "not_checked", [failure.text]))
            case None:
                pass
        return [
            (
                span,
                lsp.Diagnostic(self.range(project, span), "\n".join(lines).strip(), severity, code, source="lorelaw"),
            )
            for span, severity, code, lines in found
        ]

    def offset(self, path: Path, position: lsp.Position) -> int:
        """The index in an open file's text of a position, which counts in the editor's units."""
        lines = self.buffers[path].split("\n")
        number = min(position.line, len(lines) - 1)
        column = units = 0
        while column < len(lines[number]) and units < position.character:
            units += self.workspace.position_codec.client_num_units(lines[number][column])
            column += 1
        return sum(len(line) + 1 for line in lines[:number]) + column

    def position(self, text: str, offset: int) -> lsp.Position:
        """The position of an index in `text`."""
        line = text[text.rfind("\n", 0, offset) + 1 : offset]
        return lsp.Position(text.count("\n", 0, offset), self.workspace.position_codec.client_num_units(line))

    def range(self, project: Project, span: Span) -> lsp.Range:
        """A span as the editor counts it."""
        text = project.texts[span.file]
        return lsp.Range(self.position(text, span.start), self.position(text, span.end))

    def location(self, project: Project, span: Span) -> lsp.Location:
        """A span and its file."""
        return lsp.Location(self.uri(project.path(span.file)), self.range(project, span))


def line_at(project: Project, place: Place) -> Span:
    """From `place` to the end of its line."""
    lines = project.texts[place.file].split("\n")
    start = sum(len(line) + 1 for line in lines[: place.line - 1])
    return Span(place.file, start + place.column - 1, start + len(lines[place.line - 1]), place.line, place.column)
