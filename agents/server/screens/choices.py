"""A seat's menu as buttons and forms."""

from collections.abc import Iterable

from lorelaw.agents.menus import forms, menu
from lorelaw.agents.server.screens import formats
from lorelaw.agents.server.screens.consent import consents
from lorelaw.agents.server.screens.viewpoint import Viewpoint
from lorelaw.agents.server.seats import Seat
from lorelaw.contracts.errors import Json
from lorelaw.runtime.state import Value

_ON_EVERY_PAGE = ("pause", "resume")
"""The page has its own controls for these, which work in every game."""


def choices(at: Viewpoint) -> list[formats.Choice]:
    return [_choice(at, it) for it in at.menu.choices() if not (at.is_player and _has_own_control(at, it))]


def form(seat: Seat, request: formats.FormRequest) -> formats.Form:
    """Each question is narrowed only by the answers before it, so that an earlier answer can always be changed."""
    at = Viewpoint(seat, request.language)
    answers = dict(at.menu.choice(request.choice).given)
    waiting, asked = at.menu.form(request.choice, answers), list[forms.Question]()
    while waiting:
        asked.append(question := waiting.pop(0))
        if (picked := _picked(question, request.answers.get(question.name))) is not None and waiting:
            answers[question.name] = picked
            names = {it.name for it in waiting}
            waiting = [it for it in at.menu.form(request.choice, answers) if it.name in names]
    return {"open": any(it.id == request.choice for it in at.menu.choices()), "questions": questions(asked)}


def questions(asked: Iterable[forms.Question]) -> list[formats.Question]:
    return [
        {
            "name": it.name,
            "text": it.text,
            "help": it.help,
            "kind": it.kind,
            "options": [
                {"value": option.value, "label": option.label} for option in it.options if option.value is not None
            ],
            "low": it.low,
            "high": it.high,
            "sizes": it.sizes,
            "required": it.required,
            "default": it.default,
            "default_label": it.default_label,
        }
        for it in asked
    ]


def _has_own_control(at: Viewpoint, choice: menu.Choice) -> bool:
    return choice.id in _ON_EVERY_PAGE and choice.group in ("safe_word", "meta") and not at.menu.form(choice.id)


def _choice(at: Viewpoint, choice: menu.Choice) -> formats.Choice:
    made: formats.Choice = {
        "id": choice.id,
        "label": choice.label,
        "about": choice.about,
        "group": choice.group,
        "confirm": choice.confirm,
        "given": choice.given,
    }
    if not at.is_player:
        return made
    if choice.free:
        return {**made, "shown": at.menu.shown(choice.id)}
    if choice.group == "opening" and at.hosted:
        return {**made, "said": True}
    if consent := at.program.once(consents, at.program.rules).get(choice.id):
        made |= {"group": "consent", "declined_by": consent.withdrawal, "agreed": consent.is_given(at.sight)}
    return {**made, "questions": questions(at.menu.form(choice.id, choice.given))}


def _picked(question: forms.Question, answer: Json) -> Value:
    """An answer that is among the options. Any other is ignored, since trying it could tell of something unseen."""
    offered = [option.value for option in question.options]
    if question.kind == "several":
        return tuple(it for it in offered if it in answer) if isinstance(answer, list) else None
    return next((it for it in offered if it == answer), None)
