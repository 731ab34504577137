"""Terms as SMT-LIB text. Every name is made up here, so nothing that a user wrote reaches the solver."""

from collections.abc import Sequence

from lorelaw.compiler.prover.smt.terms import BOOL, FALSE, INT, TRUE, Sort, Symbol, Term, is_nonlinear

_LONG = 2000
"""A term is given a name if it is shared, or if its text is longer than this."""
_ABSTRACTIONS = """(declare-fun any_div (Int Int) Int)
(declare-fun any_mod (Int Int) Int)
(declare-fun product (Int Int) Int)
(define-fun any_* ((a Int) (b Int)) Int
  (ite (or (= a 0) (= b 0)) 0
    (ite (= a 1) b (ite (= b 1) a (ite (= a (- 1)) (- b) (ite (= b (- 1)) (- a) (product a b)))))))
"""


class Script:
    """The declarations that one solver has been sent. Shared terms are defined once.

    In a `linear` script, a quotient of unknowns is any function of them, and so is a product unless a factor is 0, 1 or
    -1. What is then impossible is also impossible in true arithmetic, but a model may not be a real one.
    """

    def __init__(self, *, linear: bool = False) -> None:
        self._linear = linear
        self._abstracted = False
        self._sorts: dict[Sort, str] = {BOOL: "Bool", INT: "Int"}
        self._symbols: dict[Symbol, str] = {}
        self._names: dict[Term, str] = {TRUE: "true", FALSE: "false"}
        self._variables: dict[Term, int] = {}
        self._pending: list[str] = []

    def write(self, roots: Sequence[Term]) -> tuple[str, list[str]]:
        """The declarations that `roots` still need, and the text of each root."""
        texts = [self._names.get(root) or self._write(root) for root in roots]
        declarations, self._pending = "".join(self._pending), []
        return declarations, texts

    def _write(self, term: Term) -> str:
        names = self._names
        text = self._text(term, [names.get(arg) or self._write(arg) for arg in term.args])
        if term.args and (term.uses > 1 or len(text) > _LONG):
            text = self._define(term, text)
        names[term] = text
        return text

    def _text(self, term: Term, args: list[str]) -> str:
        data = term.data
        if self._linear and is_nonlinear(term):
            self._pending += [] if self._abstracted else [_ABSTRACTIONS]
            self._abstracted = True
            return f"(any_{term.op} {' '.join(args)})"
        if data is None:
            if args:
                return f"({term.op} {' '.join(args)})"
            return f"x{self._variables.setdefault(term, len(self._variables))}"
        if isinstance(data, Symbol):
            name = self._symbols.get(data) or self._declare(data)
            return f"({name} {' '.join(args)})" if args else name
        if isinstance(data, tuple):
            body = f"(! {args[0]} :pattern ({args[1]}))" if args[1:] else args[0]
            return f"({term.op} ({self._parameters(data)}) {body})"
        if term.sort is INT:
            return str(data) if data >= 0 else f"(- {-data})"
        return f"{self._sort(term.sort)}_{data}"

    def _define(self, term: Term, text: str) -> str:
        name = f"t{len(self._names)}"
        free = sorted(term.free, key=self._variables.__getitem__)
        self._pending.append(f"(define-fun {name} ({self._parameters(free)}) {self._sort(term.sort)} {text})\n")
        return f"({name} {' '.join(self._names[each] for each in free)})" if free else name

    def _parameters(self, variables: Sequence[Term]) -> str:
        return " ".join(f"({self._names[each]} {self._sort(each.sort)})" for each in variables)

    def _declare(self, symbol: Symbol) -> str:
        name = self._symbols[symbol] = f"f{len(self._symbols)}"
        domain = " ".join(map(self._sort, symbol.domain))
        self._pending.append(f"(declare-fun {name} ({domain}) {self._sort(symbol.sort)})\n")
        return name

    def _sort(self, sort: Sort) -> str:
        if sort not in self._sorts:
            name = self._sorts[sort] = f"S{len(self._sorts)}"
            if sort.values:
                members = " ".join(f"({name}_{index})" for index in range(len(sort.values)))
                self._pending.append(f"(declare-datatypes (({name} 0)) (({members})))\n")
            else:
                self._pending.append(f"(declare-sort {name} 0)\n")
        return self._sorts[sort]


def standalone(assertions: Sequence[Term]) -> str:
    """A whole script in standard SMT-LIB, with none of z3's options, that asks whether `assertions` can all hold."""
    declarations, texts = Script().write([each for each in assertions if each is not TRUE])
    asserted = "".join(f"(assert {text})\n" for text in texts)
    return f"(set-info :smt-lib-version 2.6)\n(set-logic ALL)\n{declarations}{asserted}(check-sat)\n(exit)\n"
