"""The results of `check`. A cached `check` imports this and little else of the prover."""

from collections.abc import Callable, Sequence
from typing import Literal

import msgspec

from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import Json

Verdict = Literal["proved", "broken", "unproved"]
Progress = Callable[[str, int, int], None]
"""Told what the prover is doing, how many parts of that are done, and of how many."""


class Story(msgspec.Struct, frozen=True):
    """Play that `new` and `commit` can repeat."""

    world: Document
    seed: int
    turns: tuple[Document, ...]
    shortest: bool = False
    """Whether the search ruled out every story with fewer events and no more moves, in a small world."""
    rolls: tuple[tuple[ir.Scalar, ...], ...] = ()
    """For each turn, what its dice show and its picks and shuffles draw, if it is not `seeded`."""
    seeded: bool = True
    """False if no seed was found that gives its rolls. Then `seed` does not repeat it, and only a scenario can."""


class Evidence(msgspec.Struct, frozen=True):
    """One step, from a leak's two look-alike states or from a counterexample to induction."""

    worlds: tuple[Document, ...]
    step: Document
    viewer: str | None = None
    other_step: Document | None = None
    """The step from the second state, if a secret argument makes it differ."""
    rolls: tuple[tuple[ir.Scalar, ...], ...] = ()
    """What the dice show in each of the two runs, if a secret roll makes them differ."""
    stories: tuple[Story, ...] = ()
    """For a leak that is `broken`, play that reaches each of the two states."""


class Finding(msgspec.Struct, frozen=True):
    """The verdict on one claim. `told` is its story or evidence in words, line by line."""

    id: str
    verdict: Verdict
    at: ir.Span
    message: str = ""
    help: str = ""
    told: tuple[str, ...] = ()
    story: Story | None = None
    evidence: Evidence | None = None
    waived: bool = False
    """Whether this only warns: the bundle's release did not judge it, or it is a `fires` that a claim forbids."""

    @property
    def fails(self) -> bool:
        """Whether this makes `check` fail. An unproved `fires` or `settles` only warns."""
        lenient = self.id == "settles" or self.id.startswith("fires:")
        return not self.waived and (self.verdict == "broken" or (self.verdict == "unproved" and not lenient))


Listener = Callable[[Sequence[Finding]], None]
"""Told of each group of findings as soon as it is decided."""


class RuleWarning(msgspec.Struct, frozen=True):
    """A warning about rules that are sound but probably not what was meant."""

    code: str
    message: str
    at: ir.Span
    help: str = ""


class Helper(msgspec.Struct, frozen=True):
    """An invariant that the prover inferred, and its text as a rule."""

    claim: ir.Claim
    text: str


class Transition(msgspec.Struct, frozen=True):
    """An edge of a machine in one slot, and the rules that may take it."""

    machine: str
    slot: str
    source: str
    target: str
    rules: tuple[str, ...]


class Report(msgspec.Struct, frozen=True):
    """The verdicts on a whole game."""

    game: str
    findings: tuple[Finding, ...]
    warnings: tuple[RuleWarning, ...] = ()
    helpers: tuple[Helper, ...] = ()
    transitions: tuple[Transition, ...] = ()
    reused_helpers: bool = False
    """Whether the helpers were kept from an earlier version of the rules, rather than inferred from these."""
    batches: tuple[tuple[str, ...], ...] = ()
    """The ids of the findings, in the groups and the order in which they were decided."""

    @property
    def passed(self) -> bool:
        return not any(finding.fails for finding in self.findings)

    def in_batches(self) -> list[list[Finding]]:
        by_id = {finding.id: finding for finding in self.findings}
        return [[by_id[name] for name in batch] for batch in self.batches]

    def to_json(self) -> dict[str, Json]:
        """The `data` of `check --json`."""
        return {
            "game": self.game,
            "claims": [_placed(finding) for finding in self.findings],
            "warnings": [_placed(warning) for warning in self.warnings],
            "helpers": [{"id": helper.claim.id, "text": helper.text} for helper in self.helpers],
            "transitions": msgspec.to_builtins(self.transitions),
        }


def _placed(item: Finding | RuleWarning) -> dict[str, Json]:
    fields = {name: value for name, value in msgspec.json.decode(msgspec.json.encode(item)).items() if value}
    return {**fields, "at": msgspec.structs.asdict(item.at)}
