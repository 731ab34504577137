"""The libraries that only some commands need."""

from importlib.util import find_spec

from lorelaw.contracts.errors import LorelawError


def require_extra(module: str, extra: str) -> None:
    """Says how to install `module` if it is missing."""
    if find_spec(module) is None:
        hint = f'Install lorelaw again with that extra: in its checkout, pip install ".[{extra}]".'
        raise LorelawError("INVALID_INPUT", f"This needs the `{extra}` extra, which is not installed.", hint=hint)
