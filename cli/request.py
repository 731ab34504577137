"""Sends one request to the service and prints its envelope. This is all that `commit` imports of the CLI: no click."""

import sys
from collections.abc import Mapping, Sequence

from lorelaw.agents.service import Service
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.cli import output
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.runtime.io import files
from lorelaw.runtime.io.json_input import scan_json, unquote


def answer(name: str, source: str | None, given: Mapping[str, Json], *, role: str | None, ascii_only: bool) -> int:
    """Sends the request in the file `source`, with the fields `given` on the command line, and prints the answer."""
    progress = None
    if name != "commit":  # It proves nothing.
        from lorelaw.cli.progress import ProgressLine

        progress = ProgressLine(in_pipe=True)
    with Service(role=role, progress=progress) as service:
        if source is None and COMMANDS[name].parses_itself:
            hint = f"Usage: lorelaw {name} --input FILE, where - is standard input. Add --help for an example."
            raise LorelawError("INVALID_INPUT", f"`{name}` takes its request as JSON.", hint=hint)
        request, problems = ({}, []) if source is None else _read(source)
        if isinstance(request, Mapping):
            problems += [_given_twice(key) for key in given if str(request.get(key, given[key])) != str(given[key])]
            request = {**request, **{key: [*item] if isinstance(item, tuple) else item for key, item in given.items()}}
        return output.emit(service.call(name, request, problems=problems), ascii_only=ascii_only)


def plain_commit(words: Sequence[str]) -> int | None:
    """Runs `commit` if its options are well formed. Otherwise returns `None`, and click says what is wrong."""
    options: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        name, equals, value = word.partition("=")
        if word == "--ascii":
            options[word] = ""
        elif name in ("--input", "--role") and (chosen := value if equals else next(rest, None)) is not None:
            options[name] = chosen
        else:
            return None
    return answer("commit", options.get("--input"), {}, role=options.get("--role"), ascii_only="--ascii" in options)


def _read(source: str) -> tuple[Json, list[Detail]]:
    if source != "-":
        name = files.file_name(source)
        if source.lstrip().startswith("{"):
            hint = "Write the JSON to a file and give its path, or pipe it to `--input -`."
            raise LorelawError("INVALID_INPUT", "`--input` takes a file, not the JSON itself.", hint=hint)
        data = files.read_bytes(source, files.MAX_REQUEST_BYTES)
    else:
        name = "The request"
        data = files.read_stream(sys.stdin.buffer, name, files.MAX_REQUEST_BYTES)
    request, problems = scan_json(files.decode_text(data, name), name)
    return unquote(request), problems


def _given_twice(key: str) -> Detail:
    return Detail(key, f"`{key}` is one thing on the command line and another in the input.", "Give it once.")
