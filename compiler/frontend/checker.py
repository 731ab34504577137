"""The entry points of the expression checker, for the modules that lower one family of expressions."""

from collections.abc import Callable
from typing import NamedTuple

from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s


class Checker(NamedTuple):
    """`expressions.py` passes this to the modules that it imports, so that they can recurse without importing it."""

    check: Callable[[s.Expr, Scope, ir.Type], ir.Expr]
    infer: Callable[[s.Expr, Scope, ir.Type | None], Typed]
    single: Callable[[s.Expr, Scope, ir.Type | None], Typed]
    rank: Callable[[s.Expr, Scope], ir.Expr]
