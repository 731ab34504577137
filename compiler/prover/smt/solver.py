"""Incremental SMT queries, limited by z3's count of work and not by the clock, so that answers are repeatable."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.process import Process, Processes, Stopped
from lorelaw.compiler.prover.smt.script import Script
from lorelaw.compiler.prover.smt.terms import Term

Answer = Literal["sat", "unsat", "unknown"]

_CAREFUL_ROUNDS = 40
_MAX_RETRIED_SOFT = 60
_LAST_VALUE = re.compile(r"(?:(true)|false|\(- (\d+)\)|(?:S\d+_)?(\d+))\)\)\s*$")
_OUT_OF_WORK = re.compile(r'\(error "[^"]*(?:canceled|resource limit)[^"]*"\)\n')


class SolverFault(Exception):
    """z3 rejected our text. That is our bug, and must never pass for an answer."""


class Solver:
    """A growing set of assertions in a fresh z3 context."""

    def __init__(self, processes: Processes, process: Process, options: Mapping[str, str], linear: bool) -> None:
        self._processes = processes
        self._process = process
        self._options = options
        self._linear = linear
        self.clear()

    def clear(self) -> None:
        """Forgets every assertion."""
        self._script = Script(linear=self._linear)
        self._unsent = ["(reset)", *(f"(set-option :{name} {value})" for name, value in self._options.items())]
        self._flags: dict[Term, Term] = {}
        self._assumed: dict[str, Term] = {}
        self.size = 0
        """The characters sent so far: a repeatable measure of how large the question has grown."""

    def add(self, *facts: Term) -> None:
        declarations, texts = self._script.write(facts)
        self._unsent.append(declarations + "".join(f"(assert {text})\n" for text in texts))
        self.size += len(self._unsent[-1])

    def size_with(self, term: Term) -> int:
        """`size` once a term has been declared, which this does without asserting it."""
        declarations, _ = self._script.write([term])
        self._unsent.append(declarations)
        self.size += len(declarations)
        return self.size

    def check(self, effort: int, assuming: Iterable[Term] = ()) -> Answer:
        """Whether the assertions can hold together with `assuming`, within `effort` units of z3's work."""
        assumed = list(dict.fromkeys(assuming))
        flags = {term: t.unknown(t.BOOL) for term in assumed if term not in self._flags}
        self._flags.update(flags)
        self.add(*(t.implies(flag, term) for term, flag in flags.items()))
        declarations, names = self._script.write([self._flags[term] for term in assumed])
        self._assumed = dict(zip(names, assumed, strict=True))
        command = f"(check-sat-assuming ({' '.join(names)}))" if names else "(check-sat)"
        answer = self._ask(f"{declarations}(set-option :rlimit {effort}){command}(set-option :rlimit 0)").strip()
        return "sat" if answer == "sat" else "unsat" if answer == "unsat" else "unknown"

    def check_apart(self, effort: int, facts: Sequence[Term], *, seek_model: bool = True) -> Answer:
        """Like `check` with some more assertions, which are then taken back.

        Unless it is to `seek_model`, z3 says `unknown` as soon as its patterns give no more instances.
        """
        declarations, texts = self._script.write([fact for fact in facts if fact is not t.TRUE])
        self._unsent += [declarations, "(push)", *(f"(assert {text})" for text in texts)]
        self._unsent += [] if seek_model else ["(set-option :smt.mbqi false)"]
        answer = self.check(effort)
        self._unsent += ["(pop)", *([] if seek_model else [f"(set-option :smt.mbqi {self._options['smt.mbqi']})"])]
        return answer

    def check_preferring(self, effort: int, assuming: Sequence[Term], soft_constraints: Sequence[Term]) -> Answer:
        """Like `check`, but the model also meets as many soft constraints as it easily can, the earlier first."""
        return "sat" if self._satisfy_soft(effort, assuming, soft_constraints) else self.check(effort, assuming)

    def most_of(self, effort: int, soft_constraints: Sequence[Term]) -> list[Term]:
        """A maximal set of the soft constraints that can be met together."""
        kept = self._satisfy_soft(effort, [], soft_constraints)
        for soft in [each for each in dict.fromkeys(soft_constraints) if each not in kept][:_MAX_RETRIED_SOFT]:
            if self.check(effort, [*kept, soft]) == "sat":
                kept[soft] = None
        return list(kept)

    def _satisfy_soft(
        self, effort: int, assuming: Sequence[Term], soft_constraints: Sequence[Term]
    ) -> dict[Term, None]:
        """Gives up soft constraints until the rest are met. If any are left, they are met in the current model."""
        kept = dict.fromkeys(soft for soft in soft_constraints if soft.op != "value")
        rounds = 0
        while kept and (answer := self.check(effort, [*assuming, *kept])) != "sat":
            core = set(self.core()) if answer == "unsat" else set()
            conflicting = [soft for soft in kept if soft in core]
            if not conflicting:
                return {}
            # Giving up one constraint at a time keeps the most, but must not take for ever.
            for soft in conflicting[-1:] if (rounds := rounds + 1) < _CAREFUL_ROUNDS else conflicting:
                del kept[soft]
        return kept

    def spent(self) -> int:
        """The work that z3 has done since it was last cleared."""
        found = re.search(r"\d+", self._ask("(get-info :rlimit)"))
        return int(found[0]) if found else 0

    def values(self, terms: Sequence[Term]) -> list[int]:
        """After `sat`, the number of each term's value: an integer, a position in a finite sort, or 0 or 1."""
        declarations, texts = self._script.write(terms)
        answer = self._ask(declarations + "".join(f'(get-value ({text}))(echo "|")' for text in texts))
        found = [_LAST_VALUE.search(part[-400:]) for part in answer.split("|\n")[:-1]]
        numbers = [1 if each[1] else -int(each[2]) if each[2] else int(each[3] or 0) for each in found if each]
        if len(numbers) != len(terms):
            raise NoModel
        return numbers

    def core(self) -> list[Term]:
        """After `unsat`, some of the assumptions that are enough for that."""
        return [self._assumed[name] for name in re.findall(r"f\d+", self._ask("(get-unsat-core)"))]

    def _ask(self, commands: str) -> str:
        text, self._unsent = "\n".join([*self._unsent, commands]), []
        answer = self._process.ask(text)
        if self._processes.stopped:
            raise Stopped
        if answer is None or _OUT_OF_WORK.search(answer):
            return ""
        if "(error" in answer:
            raise SolverFault(answer)
        return answer


class NoModel(Exception):
    """z3 said `sat` but could not give values: it died, or a value is no plain constant."""


_DEFAULTS = {
    "auto_config": "true",
    "produce-unsat-cores": "false",
    "smt.arith.nl.nra": "true",
    "smt.arith.solver": "6",
    "smt.case_split": "1",
    "smt.ematching": "true",
    "smt.mbqi": "true",
    "smt.qi.eager_threshold": "10.0",
    "smt.random_seed": "0",
    "smt.relevancy": "2",
}
# Relevancy keeps quantifiers in check, and only slows a formula that has none. z3 does not count the work of its
# complete procedure for products, so a search that used it would end only by the clock.
_FINITE = {"produce-unsat-cores": "true", "smt.arith.nl.nra": "false", "smt.relevancy": "0"}


@contextmanager
def solver(
    processes: Processes, options: Mapping[str, str] | None = None, *, finite: bool = False, linear: bool = False
) -> Iterator[Solver]:
    """A solver in one of `processes`. One for a `finite` universe is asked many questions, and can give cores.

    A `linear` one knows nothing of products of unknowns, so only its `unsat` can be believed.
    """
    # Options outlive z3's `reset`, so each that we ever change is set every time.
    with processes.borrow() as process:
        yield Solver(processes, process, {**_DEFAULTS, **(_FINITE if finite else {}), **(options or {})}, linear)
