"""Helpers for building the typed replies of `contracts/replies.py`."""

from collections.abc import Mapping
from typing import TypeVar, cast

from lorelaw.contracts.errors import Json

Typed = TypeVar("Typed", bound=Mapping[str, object])


def without_empty(parts: Typed, keep: str = "") -> Typed:
    """`parts` without the optional keys whose values are empty, false or zero. The key `keep` always stays."""
    return cast(Typed, {key: value for key, value in parts.items() if value or key == keep})


def as_json(reply: Mapping[str, object]) -> dict[str, Json]:
    """A typed reply as plain JSON. It is that already, but mypy does not treat a `TypedDict` as one."""
    return cast(dict[str, Json], reply)
