"""What a player may be told of a turn that was refused."""

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.walk import descend
from lorelaw.runtime.arguments import NotAnActor, admit
from lorelaw.runtime.claims import claims_of
from lorelaw.runtime.dice import Dice
from lorelaw.runtime.documents import join
from lorelaw.runtime.messages import Said
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import State
from lorelaw.runtime.steps import Refused, run_step

_UNEXPLAINED = Said(ir.Message(("The rules refuse this turn.",), "The rules refuse this turn."), ())


def for_player(error: LorelawError) -> LorelawError:
    """An error from `play_turn`, without what may turn on things that the player cannot see."""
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
    """The refusal of a player's one event, told from `state`.

    The event met the state after the turn's start. That never came to be, so what it rolled or uncovered stays unknown.
    """
    of_the_event = isinstance(error.rule, ir.Event) if isinstance(error, Refused) else error.code == "NOT_FOUND"
    if not of_the_event or isinstance(error, NotAnActor) or turn.nature != "story":
        return error
    if not program.once(_starts_with_news, program.rules):
        return error
    (proposal,), place = turn.proposals, join(join(path, "events"), 0)
    try:
        admit(program, state, proposal, place)
        run_step(program, state, proposal.event, proposal.args, dice, proposal.actor)
    except Refused as now:
        if isinstance(error, Refused) and now.require is error.require:
            return _placed(now, place)
    except LorelawError as now:
        return now
    if isinstance(error, Refused):
        blanked = Said(error.said.message, ("…",) * len(error.said.values))
        return _placed(Refused(error.rule, error.require, blanked), place)
    hint = "It is out of sight by the time this turn starts. Choose something else."
    return LorelawError(error.code, error.message, [detail._replace(hint=hint) for detail in error.details])


def _placed(refusal: Refused, place: str) -> Refused:
    refusal.details = (Detail(place, refusal.message),)
    return refusal


def _starts_with_news(program: Program, rules: ir.Rules) -> bool:
    """Whether the start of a turn can show a viewer anything that does not follow from their view."""
    hooks = [hook for hook in rules.hooks if hook.phase == "turn_start"]
    nodes = descend([*hooks, *rules.reactions, *rules.defs] if hooks else ())
    return any(isinstance(node, ir.Roll | ir.Reveal | ir.Uncover | ir.Openly | ir.Create) for node in nodes)
