"""What a player may be told of a turn that was refused."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import kinds_of
from lorelaw.runtime.arguments import NotAnActor
from lorelaw.runtime.claims import claims_of
from lorelaw.runtime.dice import Dice
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.messages import Said
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import State
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.refusal_taint import Guard, Taint, discloses

_UNEXPLAINED = Said(ir.Message(("The rules refuse this turn.",), "The rules refuse this turn."), ())


def for_player(error: LorelawError) -> LorelawError:
    """An error from `play_turn`, without the parts that may depend on what the player cannot see."""
    if isinstance(error, Refused):
        return error if isinstance(error.rule, ir.Event) else Refused(error.rule, error.require, _UNEXPLAINED)
    if isinstance(error, NotAnActor):
        return LorelawError("FORBIDDEN", "You are not a player's character in this game.")
    if claims_of(error):
        message = "The rules cannot accept this turn."
        return LorelawError(error.code, message, hint="Tell the game master.", extra={"claims": []})
    return error


def without_foresight(
    error: LorelawError, program: Program, state: State, turn: Turn, dice: Dice, path: str
) -> LorelawError:
    """The refusal of a player's one event, without anything that the refused turn rolled or declassified.

    The real refusal is returned if it comes before the first check that may depend on a roll or a declassified value.
    After that check, even naming the one that failed would leak. So the turn is played again without the steps that
    disclose, and that refusal is returned.
    """
    if turn.nature != "story" or not (isinstance(error, Refused | NotAnActor) or error.code == "NOT_FOUND"):
        return error
    event = turn.proposals[0].event
    guard = _guard_of(error, checks := program.once(_untainted_checks, event))
    if (guard and not guard.message_tainted) or (checks.admission and not isinstance(error, Refused)):
        return error
    again = _refusal(program.once(_without_disclosures, event), event, state, turn, dice, path)
    if guard and isinstance(error, Refused) and not (isinstance(again, Refused) and again.require is error.require):
        blanked = Refused(error.rule, error.require, Said(error.said.message, ("…",) * len(error.said.values)))
        blanked.details = tuple(detail._replace(message=blanked.message) for detail in error.details)
        return blanked
    hint = "The reason depends on what this turn would roll or uncover, so it is not shown. Choose something else."
    return again or LorelawError("REFUSED", _UNEXPLAINED.text, path=join(join(path, "events"), 0), hint=hint)


class _Checks(NamedTuple):
    """The checks of a turn that come before the first whose outcome is tainted."""

    guards: list[Guard]
    admission: bool
    """Whether admission is among them: that the actor plays, and sees the entities among the arguments."""


def _untainted_checks(program: Program, event: ir.Event) -> _Checks:
    rules, taint, guards, admission = program.rules, Taint(program), [], False
    opening, closing = ([hook for hook in rules.hooks if hook.phase == phase] for phase in ("turn_start", "turn_end"))
    steps: list[ir.Rule] = [*opening, event, *closing]
    for step in steps:
        if step is event:
            if taint.reaches([*kinds_of(event.params), *(program.reads(rules.viewer) if rules.viewer else ())]):
                break
            admission = True
        own = taint.guards(step)
        guards += (untainted := list(takewhile(lambda guard: not guard.outcome_tainted, own)))
        if len(untainted) < len(own):
            break
        taint.add(step)
    return _Checks(guards, admission)


def _guard_of(error: LorelawError, checks: _Checks) -> Guard | None:
    return next((each for each in checks.guards if isinstance(error, Refused) and each.require is error.require), None)


def _without_disclosures(program: Program, event: ir.Event) -> Program:
    """The rules without the hooks and reactions that disclose. Each step that is left keeps the proved invariants."""
    rules = program.rules
    hooks = tuple(hook for hook in rules.hooks if not discloses(program, hook))
    reactions = tuple(reaction for reaction in rules.reactions if not discloses(program, reaction))
    first = next((hook for hook in rules.hooks if hook.phase == "turn_start"), None)
    # Invariants are known to hold after the first hook, but not after the reset alone.
    resets = first is None or not discloses(program, first)
    slots = rules.slots if resets else tuple(replace(slot, turn=False) for slot in rules.slots)
    return Program(replace(rules, hooks=hooks, reactions=reactions, slots=slots))


def _refusal(program: Program, event: ir.Event, state: State, turn: Turn, dice: Dice, path: str) -> LorelawError | None:
    """The refusal of a turn, or `None` if it is accepted or the refusal depends on what its event discloses."""
    try:
        play_turn(program, state, turn, dice, path=path)
    except Refused as error:
        guard = _guard_of(error, program.once(_untainted_checks, event))
        return error if guard else None
    except LorelawError as error:
        return error if isinstance(error, NotAnActor) or error.code == "NOT_FOUND" else None
    return None
