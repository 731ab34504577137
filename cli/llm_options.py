"""The options that name a model."""

import os
from collections.abc import Callable
from typing import TypeVar

import click

from lorelaw.agents.host.llm_client import Endpoint, check_endpoint
from lorelaw.contracts.errors import LorelawError

_Command = TypeVar("_Command", bound=Callable[..., object])

_OPTIONS = (
    click.option(
        "--endpoint",
        metavar="URL",
        envvar="LORELAW_ENDPOINT",
        show_envvar=True,
        help="An OpenAI-compatible server, such as http://127.0.0.1:8080/v1. Its key is $LORELAW_API_KEY.",
    ),
    click.option("--model", metavar="NAME", envvar="LORELAW_MODEL", show_envvar=True, help="The model to ask for."),
    click.option(
        "--timeout",
        type=click.FloatRange(0.01, 86400),
        default=120,
        metavar="SECONDS",
        help="How long an answer may take.  [default: 120]",
    ),
    click.option(
        "--max-tokens",
        type=click.IntRange(min=1),
        default=2000,
        metavar="N",
        help="How long an answer may be.  [default: 2000]",
    ),
    click.option(
        "--context-tokens",
        type=click.IntRange(min=1000),
        metavar="N",
        envvar="LORELAW_CONTEXT_TOKENS",
        show_envvar=True,
        help="The size of the model's context. By default it is learnt when a request does not fit.",
    ),
)


def model_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def endpoint_of(
    url: str | None, model: str | None, timeout: float, max_tokens: int, context_tokens: int | None = None
) -> Endpoint | None:
    """The endpoint that the options name, if they name one."""
    if not url and not model:
        return None
    if not (url and model):
        hint = "Give both, as in --endpoint http://127.0.0.1:8080/v1 --model NAME. There is no default for either."
        raise LorelawError("INVALID_INPUT", f"{'--model' if url else '--endpoint'} is missing.", hint=hint)
    endpoint = Endpoint(url, model, os.environ.get("LORELAW_API_KEY"), timeout, max_tokens, context_tokens)
    check_endpoint(endpoint)
    return endpoint
