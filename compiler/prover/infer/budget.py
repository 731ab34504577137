"""A deterministic resource limit: work is counted, never timed, so that inference gives the same result everywhere."""

from lorelaw.compiler.prover.context import CheckContext

_BETWEEN_REPORTS = 50_000


class OutOfBudget(Exception):
    """The search has used all the work that it was allowed."""


class Budget:
    """Counts work in units of roughly a microsecond, and reports it as progress."""

    def __init__(self, context: CheckContext, total: int) -> None:
        self.total = total
        self.limit = total
        """How much may have been spent by the end of the current search."""
        self.spent = 0
        self._context = context
        self._next_report = 0

    def spend(self, units: int) -> None:
        """Raises `OutOfBudget` past the limit, and `Stopped` if the check no longer wants the result."""
        self.spent += units
        if self.spent > self.limit:
            raise OutOfBudget
        if self.spent >= self._next_report:
            self._next_report = self.spent + _BETWEEN_REPORTS
            self._context.progress("inferring helper invariants", self.spent, self.total)
