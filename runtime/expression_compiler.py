"""What compiling expressions, queries and query plans needs of a program. Each of them calls the others through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Self, TypeVar

from lorelaw.contracts import ir
from lorelaw.contracts.rules_index import RulesIndex
from lorelaw.runtime.state import Evaluator, State

_Part = TypeVar("_Part")
_Made = TypeVar("_Made")


class ExpressionCompiler(RulesIndex, ABC):
    """The declarations by name, and a cache of whatever has been compiled from them."""

    corrected = True
    """False where the mistakes that `first_release.py` lists must be repeated."""

    def __init__(self, rules: ir.Rules) -> None:
        super().__init__(rules)
        self.blank = State.blank(rules)
        self._cache: dict[tuple[Hashable, int], tuple[object, object]] = {}

    def once(self, make: Callable[[Self, _Part], _Made], node: _Part) -> _Made:
        """Calls `make` with a part of the rules the first time, and returns the cached result after that."""
        # Hashing a node would walk all of it. The entry keeps the node alive, so no other node can get its `id`.
        entry = self._cache.get((make, id(node)))
        if entry is None:
            entry = self._cache[make, id(node)] = (node, make(self, node))
        return entry[1]  # type: ignore[return-value]  # `cast` is a call, and this runs fifty times a turn.

    @abstractmethod
    def compile(self, expr: ir.Expr) -> Evaluator:
        """`expr` as a function of a state and an environment. The function may add to the environment."""
