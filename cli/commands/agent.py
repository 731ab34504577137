"""The agents' commands. Each takes the fields of its request as arguments and options, or as JSON in `--input`."""

import inspect
from typing import get_args, get_origin

import click
from pydantic.fields import FieldInfo

from lorelaw.agents.service.registry import COMMANDS
from lorelaw.cli.options import ascii_option, role_option
from lorelaw.cli.request import answer
from lorelaw.contracts.errors import Json

# Players' words travel only inside JSON: a shell would act on their quotes and dollar signs.
_JSON_ONLY = {"encoding_check", "text", "character", "preferences", "note"}
_SHORT = {"output": ["-o"]}
_METAVARS = {"as": "WHO", "output": "FILE", "query": "WORDS", "seed": "N", "page": "N", "revision": "N"}

_COMMIT_HELP = """\b
{"session": "s1", "request_id": "r1", "revision": 0, "summary": "The Heron accepts.",
 "events": [{"event": "agree", "as": "heron", "partner": "fox"}]}

`lorelaw context SESSION` gives this template filled in, and `lorelaw schema SESSION` describes each event."""


def command(name: str) -> click.Command:
    """The command `name`, built from its row in the registry."""
    row = COMMANDS[name]
    model, arguments, all_json = row.request_model(), row.arguments, row.parses_itself
    fields = {field.alias or key: field for key, field in model.model_fields.items()}
    offered = {key: field for key, field in fields.items() if key not in _JSON_ONLY and not all_json}

    def run(source: str | None, role: str | None, ascii_only: bool, **given: Json) -> int:
        chosen: dict[str, Json] = {}
        for key, value in given.items():
            value = " ".join(map(str, value)) or None if key == "_query" and isinstance(value, tuple) else value
            if value not in (None, False, ()) and chosen.setdefault(key.removeprefix("_"), value) != value:
                raise click.UsageError(f"`{key.removeprefix('_')}` is given twice: as an argument and as an option.")
        return answer(name, source, chosen, role=role, ascii_only=ascii_only)

    parameters: list[click.Parameter] = [
        *(_argument(key, required=fields[key].is_required() and not all_json) for key in arguments),
        *(_option(key, field, hidden=key in arguments and key not in _SHORT) for key, field in offered.items()),
        click.Option(["--input", "source"], metavar="FILE", help="The request as JSON; - is standard input."),
    ]
    notes = [f"{key.upper()}: {fields[key].description}" for key in arguments]
    if only_json := [key for key in fields if key not in offered and key != "encoding_check"]:
        notes.append(f"In --input: {', '.join(only_json)}. See `lorelaw schema --format {name}`.")
    paragraphs = [inspect.getdoc(model) or "", *notes, *([_COMMIT_HELP] if all_json else [])]
    built = click.Command(name, params=parameters, callback=run, help="\n\n".join(paragraphs))
    return role_option(ascii_option(built))


def _argument(key: str, *, required: bool) -> click.Argument:
    usage = key.upper() if required else f"[{key.upper()}]"
    return click.Argument([f"_{key}"], required=False, nargs=-1 if key == "query" else 1, metavar=usage)


def _option(key: str, field: FieldInfo, *, hidden: bool) -> click.Option:
    names = [f"--{key.replace('_', '-')}", *_SHORT.get(key, ()), key]
    if field.annotation is bool:
        return click.Option(names, is_flag=True, help=field.description)
    choices = [choice for choice in get_args(field.annotation) if isinstance(choice, str)]
    repeatable = get_origin(field.annotation) is list
    return click.Option(
        names,
        multiple=repeatable,
        metavar="|".join(choices) or _METAVARS.get(key, key.rpartition("_")[2].removesuffix("s").upper()),
        help=f"{field.description}{' Repeatable.' * repeatable}",
        hidden=hidden,
    )
