"""Plays a player's choice when nobody is game master."""

import re
from collections.abc import Mapping

import msgspec

from lorelaw.agents.host.session_client import SessionClient, fresh_id
from lorelaw.agents.menus.entries import Offer, Script
from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.menus.planning import Plan, Planner, Step
from lorelaw.agents.menus.script import script_of
from lorelaw.agents.service.sessions.host_view import Position
from lorelaw.agents.service.story.request import is_about_story, own_fields
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.runtime.arguments import missing_entities, require_found
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.proposals import Proposal, default_of, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import read_value
from lorelaw.runtime.visibility.views import Sight

_MOST_PLANS = 6


class Outcome(msgspec.Struct, frozen=True):
    """What the player who chose is told: the story in prose, and the engine's receipt."""

    story: list[str]
    receipt: list[str]


def play_choice(
    client: SessionClient,
    seat: str,
    choice: str,
    answers: Mapping[str, Json],
    seed: int,
    request_id: str | None = None,
    revision: int | None = None,
    script: Script | None = None,
    own_turn: int | None = None,
) -> Outcome:
    """Commits the choice, the reply to it and the world's moves as one turn. An error is fit for that player.

    `own_turn` is how many turns the player has seen, if that is not all. The wording goes by it.
    """
    script, at = script or script_of(client), client.service.host_view(client.session).position()
    turn = at.turn if own_turn is None else own_turn
    menu = Menu(script, Sight(at.program, at.state, seat), at.words, turn)
    offer = menu.offer(choice)
    if offer.free:
        return Outcome(menu.shown(choice), [])
    if revision not in (None, at.revision) and not offer.form.unblockable:
        raise LorelawError("STALE_REVISION", at.words.phrase("The game has moved on. Choose again."))
    args = _arguments(menu, offer, menu.with_given(choice, _read(at, offer, answers)))
    heading: dict[str, Json] = {"request_id": request_id or fresh_id(), "revision": at.revision}
    own = Proposal(offer.event, {it.name: args[it.name] for it in offer.event.params}) if offer.event else None
    if offer.event is None or offer.event.name != offer.form.name:  # The rules themselves judge a plain event.
        require_found(missing_entities(menu.search.sight, offer.form.params, args, "answers"))
        if not menu.search.meets_condition(offer, args):
            raise LorelawError("REFUSED", at.words.phrase("That is not open to you now."))
    left_out: set[Step] = set()
    for _ in range(0 if offer.form.meta else _MOST_PLANS):
        try:
            plan = Planner(script, at, seat, seed, left_out).plan(offer, args, menu.first_choice(choice), turn)
        except LorelawError:
            break
        try:
            return _commit(client, seat, plan, heading, menu.spelt_out(choice, args), alone=own is not None)
        except LorelawError as error:
            if error.exit_status > 2 or error.code in ("STALE_REVISION", "IDEMPOTENCY_CONFLICT"):
                raise LorelawError(error.code, error.message) from None
            if not (blamed := _blamed(plan, error)):
                break
            left_out |= blamed
    if own is None:
        raise LorelawError("REFUSED", at.words.phrase("The rules refuse this turn."))
    # In the player's own role, a refusal tells them only what they may know.
    return Outcome([], client.ask("commit", seat, events=[own.to_json()], **heading)["receipt"])


def _commit(
    client: SessionClient, seat: str, plan: Plan, heading: Mapping[str, Json], chosen: str, *, alone: bool
) -> Outcome:
    """A turn that holds nothing but the player's own event is sent in their role."""
    if alone and plan.steps == [None] and plan.request.keys() == {"events"} and not plan.story:
        return Outcome([], client.ask("commit", seat, **plan.request, **heading)["receipt"])
    told: dict[str, Json] = {"said": {seat: chosen}, "narration": {seat: "\n\n".join(plan.story)}}
    told = {key: text for key, text in told.items() if key in own_fields(client.program)}
    try:
        reply = client.ask("commit", **plan.request, **told, **heading)
    except LorelawError as error:
        if not (plan.story and any(map(is_about_story, error.details))):
            raise
        return _commit(
            client, seat, plan._replace(story=[], retold=()), heading, "", alone=alone
        )  # It failed screening.
    entries = (it for it in client.ask("log", seat)["entries"] if it["turn"] == reply["turn"] and "rewind" not in it)
    return Outcome(plan.story, [line for entry in entries for line in entry["receipt"] if line not in plan.retold])


def _blamed(plan: Plan, error: LorelawError) -> set[Step]:
    """The entries whose events a commit refused, which a rehearsal cannot foresee if their text shows a secret."""
    places = (re.search(r"events\[(\d+)\]", detail.path) for detail in error.details)
    return {step for place in places if place and (step := plan.steps[int(place[1])])}


def _read(at: Position, offer: Offer, answers: Mapping[str, Json]) -> dict[str, Value]:
    types, found, problems = {it.name: it.type for it in offer.form.params}, {}, list[Detail]()
    for name, value in answers.items():
        if name in types:
            raw = list(value) if isinstance(value, tuple) else value
            found[name] = read_value(at.program, types[name], raw, join("answers", name), problems)
        else:
            problems.append(Detail(join("answers", name), f"This choice does not ask for `{printable(name)}`."))
    if problems:
        raise at.words.error(invalid("The choice", problems))
    return found


def _arguments(menu: Menu, offer: Offer, given: Mapping[str, Value]) -> dict[str, Value]:
    params = offer.form.params
    if missing := [it.name for it in params if is_required(it) and it.name not in given]:
        raise invalid("The choice", [Detail(join("answers", name), f"`{name}` is missing.") for name in missing])
    return {it.name: given.get(it.name, default_of(menu.search.sight.program, it)) for it in params}
