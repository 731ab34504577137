"""The runtime as release 0.1.0 had it, for replaying the turns that it recorded.

Three of its results have since been corrected. A log that recorded one of them no longer follows from its proposals:

- In a kind of more than six entities, a test under `old` could skip an entity that was created in the same step.
- A drawn id could equal a `new` argument of the same event.
- A `reveal` in a loop told one value for each binding, in the order of the bindings, even if those were secret.
"""

from lorelaw.contracts import ir
from lorelaw.runtime.program import Program


class FirstReleaseProgram(Program):
    """Gives those three results uncorrected. The proofs do not cover it, so never play a new turn with it."""

    corrected = False


def as_first_released(program: Program, rules: ir.Rules) -> Program:
    """For `Program.once`."""
    return FirstReleaseProgram(rules)
