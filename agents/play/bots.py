"""Bots, which take the seats that no person does.

A bot's move is a function of its seat's view, the rules and a seed. It reads that view and commits in the player's own
role. What it knows of tactics is in the game's own `def`s, which `table.yaml` names.
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, islice

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.usable import events_of, passing_arguments, samples
from lorelaw.agents.play.view_sight import ViewSight
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.proposals import Proposal, default_of, is_required
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.visibility.masked_state import masked_state

_MOST_REFUSALS = 8
_LARGEST_SET = 10
"""Sets are drawn from at most this many entities, so that every subset can be tried."""


def play_move(client: SessionClient, seat: str, seed: int, *, reluctantly: bool) -> bool:
    """Plays one move for `seat`, and says whether it had one. `reluctantly` allows a move with no appeal."""
    reply = client.ask("view", seat)
    sight = ViewSight(client.program, reply["view"], seat)
    chance = random.Random(f"{seed}/{reply['turn']}/{seat}")
    moves = ranked_moves(sight, client.prompts.table.bots or {}, chance, reluctantly=reluctantly)
    for move in islice(moves, _MOST_REFUSALS):
        try:
            client.commit({"events": [move.to_json()]}, seat)
        except LorelawError as error:  # A refusal may rest on what the bot cannot see.
            if error.exit_status > 2:
                raise
        else:
            return True
    return False


def ranked_moves(
    sight: ViewSight, tactics: Mapping[str, str], chance: random.Random, *, reluctantly: bool
) -> Iterator[Proposal]:
    """The moves that seem open, drawn one after another with their appeal as their weight."""
    state, moves, weights = masked_state(sight), [], []
    for event in filter(_is_for_bots, events_of(sight.program, sight.who)):
        search = passing_arguments(sight.program, state, sight.who, event, partial(_choices, sight, chance))
        found = [args for args in search if args is not None]
        for args in found:
            moves.append(Proposal(event, args, sight.who))
            tactic = tactics.get(event.name)
            weights.append(_appeal(sight, state, sight.program.defs[tactic], args) if tactic else 1 / len(found))
    while any(weights) or (moves and reluctantly):
        (index,) = chance.choices(range(len(moves)), weights if any(weights) else None)
        weights.pop(index)
        yield moves.pop(index)


def _is_for_bots(event: ir.Event) -> bool:
    """A bot stays within the story, gives no consent, and has no words of its own."""
    needs_words = any(is_required(param) and plain(param.type) == ir.TEXT for param in event.params)
    return not (event.meta or event.confirmed or needs_words)


def _choices(sight: ViewSight, chance: random.Random, param: ir.Param) -> Iterable[Value]:
    if plain(param.type) == ir.TEXT:
        return [default_of(sight.program, param)]
    values = samples(sight, param)
    if isinstance(param.type, ir.SetType):
        members = list(dict.fromkeys(item for value in values if isinstance(value, tuple) for item in value))
        members = sorted(chance.sample(members, min(len(members), _LARGEST_SET)), key=members.index)
        values = [subset for size in range(len(members) + 1) for subset in combinations(members, size)]
    distinct = list(dict.fromkeys(values))
    return chance.sample(distinct, len(distinct))  # The search is cut short in a large game, and should favour nothing.


def _appeal(sight: ViewSight, state: State, tactic: ir.Def, args: Mapping[str, Value]) -> float:
    me, *others = tactic.params
    env: Env = {OLD: state, me.name: sight.who, **{param.name: args[param.name] for param in others}}
    try:
        return float(min(max(sight.program.compile(tactic.body)(state, env), 0), 2**53))
    except Unseen:
        return 0
