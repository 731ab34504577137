"""The `lorelaw` command: the table of commands, and the one place where a failure becomes a message."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from lorelaw.agents.service.registry import COMMANDS
from lorelaw.cli import output, streams
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.resources import deep_recursion, unexpected_error

# Each command is `module:function` within this package, imported only when it runs, and a line of help.
# The function is a click command, or makes one from the command's name.
# These print text, or an envelope with `--json`.
FOR_PEOPLE: dict[str, tuple[str, str]] = {
    "demo": ("commands.demo:demo", "Prove a game, play it, then break it."),
    "play": ("commands.play:play", "Play a game in the terminal, with menus or with a model."),
    "serve": ("commands.serve:serve", "Serve tables that friends join from their phones."),
    "init": ("commands.init:init", "Start a game of your own."),
    "convert": ("commands.convert:convert", "Turn character cards and lorebooks into a world."),
    "check": ("commands.check:check", "Prove a game's claims."),
    "test": ("commands.test:test_command", "Play a game's scenarios."),
    "explore": ("commands.explore:explore_command", "Visit every state of one world."),
    "simulate": ("commands.simulate:simulate_command", "Play at random, and count what happens."),
    "odds": ("commands.odds:odds_command", "Work out the exact odds of a scenario's results."),
    "graph": ("commands.graph:graph", "Draw a game's machines and reactions."),
    "report": ("commands.report:report", "Write a web page about a game and its proofs."),
    "fmt": ("commands.fmt:fmt", "Lay out rule files in the standard way."),
    "lsp": ("lsp.command:lsp", "Serve an editor: errors, verdicts, hover and completion."),
    "compile": ("commands.compile:compile_command", "Write a game's bundle."),
    "mutate": ("commands.mutate:mutate", "Find the rules that no claim protects."),
    "prompt": ("commands.prompt:prompt", "Print what a model is told about running a game."),
    "mcp": ("commands.mcp:mcp", "Serve the agents' commands over MCP."),
}
# These always print an envelope.
FOR_AGENTS: dict[str, tuple[str, str]] = {
    **{name: ("commands.agent:command", command.help) for name, command in COMMANDS.items()},
    "director": ("commands.director:director", "Start a worker that proposes offscreen events."),
    "harvest": ("commands.harvest:harvest", "Land a director's events."),
    "showrunner": ("commands.showrunner:showrunner", "Have a worker audit the story so far."),
    "skill": ("commands.skill:skill", "Write the Agent Skill that teaches these commands."),
}

_INTERRUPTED = 130
_UNUSED_BY_COMMIT = ("msgspec.inspect", "msgspec.msgpack", "msgspec.toml", "msgspec.yaml", "textwrap")


def main() -> NoReturn:
    """Runs the command line of this process."""
    streams.prepare()
    words = _command_first(sys.argv[1:])
    # A commit takes a tenth of a second. Garbage collection and module teardown would be a fifth of that.
    is_commit = words[:1] == ["commit"]
    if is_commit:
        gc.disable()
        _import_msgspec_alone()
    else:
        # Compiling makes many objects and few cycles, so frequent collection only costs time. Proving makes far more.
        gc.set_threshold(2_000_000 if words[:1] == ["check"] else 50_000)
    try:
        status = run(words)
    except SystemExit as ending:  # click has completed a word for the shell, or the output has failed
        status = int(ending.code or 0)
    gc.freeze()  # Otherwise Python would look through all that is left for garbage before it exits.
    (os._exit if is_commit else sys.exit)(streams.finish(status))


class _WithoutTypingExtensions:
    """An import hook under which the optional package typing_extensions is not installed."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "typing_extensions":
            raise ModuleNotFoundError(name=name)


class _Deferred(ModuleType):
    """Stands for a module until something of it is used."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _import_msgspec_alone() -> None:
    """Imports msgspec without typing_extensions, which is optional, and without the parts that a commit never uses."""
    deferred = [name for name in _UNUSED_BY_COMMIT if name not in sys.modules]
    sys.modules.update({name: _Deferred(name) for name in deferred})
    sys.meta_path.insert(0, hook := _WithoutTypingExtensions())
    try:
        with suppress(ImportError, MemoryError):  # The command imports it again, and reports the failure.
            import_module("msgspec")
    finally:
        sys.meta_path.remove(hook)
        for name in deferred:
            if isinstance(sys.modules.get(name), _Deferred):
                del sys.modules[name]


@deep_recursion()
def run(arguments: Sequence[str]) -> int:
    """Runs one command, and returns its exit status."""
    return _answer(_command_first(list(arguments)))


def _command_first(words: list[str]) -> list[str]:
    """Moves `--role`, `--ascii` and `--json` from before the command's name to after it."""
    start = 0
    while start < len(words) and words[start].partition("=")[0] in ("--role", "--ascii", "--json"):
        start += 2 if words[start] == "--role" else 1
    return [*words[start : start + 1], *words[:start], *words[start + 1 :]]


def _answer(words: list[str]) -> int:
    try:
        return _dispatch(words)
    except LorelawError as error:
        return _report(error, words)
    except KeyboardInterrupt:
        hint = "A request is stored whole or not at all: send it again with the same request_id."
        _report(
            LorelawError("INTERRUPTED", "Interrupted.", hint=hint if words and words[0] in FOR_AGENTS else ""), words
        )
        return _INTERRUPTED
    except Exception as problem:
        failure = unexpected_error(problem)
        if failure.code == "INTERNAL_ERROR" and os.environ.get("LORELAW_DEBUG"):
            raise
    # Reported after the `except` block, which frees the memory that the exception's frames held.
    return _report(failure, words)


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if words and words[0] in FOR_AGENTS and "--" not in words:
        # These print JSON anyway, so a script may pass the flag to every command.
        words = [word for word in words if word != "--json"]
    if words[:1] == ["commit"]:
        from lorelaw.cli.request import plain_commit

        if (status := plain_commit(words[1:])) is not None:
            return status
    from lorelaw.cli.group import invoke

    return invoke(
        {"For designers and players": FOR_PEOPLE, "For agents (each prints one JSON object)": FOR_AGENTS}, words
    )


def _report(error: LorelawError, words: list[str]) -> int:
    # A mistyped command also gets an envelope if its output is not a terminal.
    name = words[0] if words else ""
    if name in FOR_AGENTS or "--json" in words or (name not in FOR_PEOPLE and not sys.stdout.isatty()):
        return output.emit(error=error, ascii_only="--ascii" in words)
    return output.complain(error)
