"""`secrecy:NAME`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lorelaw.compiler.prover.desk import Desk
from lorelaw.compiler.prover.proofs.asking import Premises
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.secrecy import Exposure, leaks, secrecy_id
from lorelaw.compiler.prover.report import Finding
from lorelaw.compiler.prover.stories.leaks import demonstrate
from lorelaw.contracts import ir


def secrecy_findings(desk: Desk, facts: Sequence[Goal], wanted: Callable[[str], bool]) -> Iterator[Finding]:
    """One for each event and reaction, and one for all the hooks at each end of a turn."""
    rules = [rule for rule in desk.game.steps if wanted(secrecy_id(rule))]
    claims: dict[str, tuple[ir.Span, list[Exposure]]] = {}
    for rule, found in zip(
        rules, desk.map("proving secrecy", partial(leaks, desk, Premises(desk, facts)), rules), strict=True
    ):
        claims.setdefault(secrecy_id(rule), (rule.at, []))[1].extend(found)

    def judge(name: str) -> Finding:
        at, exposures = claims[name]
        if not exposures:
            return Finding(name, "proved", at)
        message = "No proof was found that it keeps secrets, and no small world shows it leaking one."
        advice = "Declare what may show with `openly`, `reveal` or `uncover`, or keep secrets out of what is seen."
        shown = (demonstrate(desk, exposure, facts) for exposure in exposures)
        return next(filter(None, shown), None) or Finding(name, "unproved", exposures[0].rule.at, message, advice)

    yield from desk.map("showing leaks", judge, claims)
