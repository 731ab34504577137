"""Game rules that a language model cannot break: written, proved, then executed.

`compile_game` reads a game, `check` proves it, and a `Service` plays it. Each is imported when it is first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lorelaw.agents.service import Service
    from lorelaw.compiler.build import compile_game
    from lorelaw.compiler.prover.api import check
    from lorelaw.contracts.errors import LorelawError

__version__ = "0.2.0"
__all__ = ["LorelawError", "Service", "__version__", "check", "compile_game"]

_HOMES = {
    "LorelawError": "contracts.errors",
    "Service": "agents.service",
    "check": "compiler.prover.api",
    "compile_game": "compiler.build",
}

_here = os.path.dirname(__file__)
if not os.path.isdir(os.path.join(_here, "dsl")):
    # A checkout without symlinks: the folders stand at the root of the repository.
    __path__.append(os.path.dirname(os.path.dirname(_here)))

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lorelaw' has no attribute {name!r}")
        return getattr(import_module(f"lorelaw.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
