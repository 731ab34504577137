"""What a caller is told of a turn that the rules refused."""

from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.draft import Draft, Sent
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.arguments import for_game_master
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.visibility import visible_thresholds
from lorelaw.runtime.visibility.redact_errors import without_foresight


def explained(error: LorelawError, role: Role, draft: Draft, sent: Sent) -> LorelawError:
    """`error` with the thresholds that were missed. A player is told nothing that the turn rolled or uncovered."""
    program = draft.game.program
    if role.viewer is None:
        if isinstance(error, Refused):
            error.missed = visible_thresholds.for_game_master(program, error)
        return for_game_master(error)
    error = without_foresight(error, program, draft.state, sent.turn, draft.dice, sent.path)
    if isinstance(error, Refused):
        error.missed = visible_thresholds.for_player(program, error, draft.state, sent.turn.proposals[0])
    return error
