"""A seat's menu as buttons and forms."""

from collections.abc import Iterable
from operator import itemgetter

from lorelaw.agents.menus import forms, menu
from lorelaw.agents.server.screens import formats
from lorelaw.agents.server.screens.consent import consents
from lorelaw.agents.server.screens.viewpoint import SeatViewpoint, Viewpoint
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import GM

_ON_EVERY_PAGE = ("pause", "resume")
"""The page has its own controls for these, which work in every game."""


def choices(at: SeatViewpoint) -> list[formats.Choice]:
    """The choices of `Menu.choices`. The game master also gets the story's events that are not open."""
    over = at.part(has_ended)
    found = [(menu.rank(it.group), _choice(at, it)) for it in at.menu.opening_choices()]
    found += filter(None, (at.part(_listed, name, over) for name in at.menu.candidates()))
    # The wording of what a free choice shows is drawn by the turn.
    return [
        {**it, "shown": menu.drawn(at.part(_wordings, it["id"]), at.turn)} if "shown" in it else it
        for _, it in sorted(found, key=itemgetter(0))
    ]


def has_ended(at: Viewpoint) -> bool:
    return at.menu.ending() is not None


def form(seat: Seat, request: formats.FormRequest) -> formats.Form:
    """Each question is narrowed only by the answers before it, so that an earlier answer can always be changed."""
    at = SeatViewpoint(seat, request.language)
    answers = dict(at.menu.choice(request.choice).given)
    waiting, asked = at.menu.form(request.choice, answers), list[forms.Question]()
    if request.everything and seat.name == GM:
        params = {it.name: it for it in at.menu.offer(request.choice).form.params}
        return {"open": True, "questions": [_widened(at, it, params[it["name"]]) for it in questions(at, waiting)]}
    while waiting:
        asked.append(question := waiting.pop(0))
        if (picked := _picked(question, request.answers.get(question.name))) is not None and waiting:
            answers[question.name] = picked
            names = {it.name for it in waiting}
            waiting = [it for it in at.menu.form(request.choice, answers) if it.name in names]
    return {"open": any(it.id == request.choice for it in at.menu.choices()), "questions": questions(at, asked)}


def questions(at: Viewpoint, asked: Iterable[forms.Question]) -> list[formats.Question]:
    """The game master's events have many parameters and no questions of their own, so those are asked by name."""
    return [
        {
            "name": it.name,
            "text": it.text if at.is_player else at.words.name(it.name).capitalize() or it.text,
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


def _listed(at: Viewpoint, name: str, over: bool) -> tuple[int, formats.Choice] | None:
    """A choice after its rank, if the screen has it."""
    is_open, is_gm = at.menu.is_listed(name, over=over), at.sight.who == GM
    if not (is_open or is_gm):
        return None
    choice = at.menu.choice(name)
    if not is_open:
        return (menu.rank(choice.group), {**_choice(at, choice), "group": "more"}) if choice.group == "story" else None
    return None if not is_gm and _has_own_control(at, choice) else (menu.rank(choice.group), _choice(at, choice))


def _wordings(at: Viewpoint, name: str) -> list[list[str]]:
    return at.menu.wordings(name)


def _widened(at: Viewpoint, question: formats.Question, param: ir.Param) -> formats.Question:
    """A question with every value of its type."""
    of = plain(param.type)
    if isinstance(of, ir.IntType):
        return {**question, "options": [], "low": of.low, "high": of.high}
    values = () if param.new else at.menu.search.values(of) or ()
    options = [formats.Option(value=it, label=worded(at.sight, of, it, at.words)) for it in values if it is not None]
    return {**question, "options": options, "sizes": []}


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
        return {**made, "shown": []}
    if choice.group == "opening" and at.hosted:
        return {**made, "said": True}
    if consent := at.program.once(consents, at.program.rules).get(choice.id):
        made |= {"group": "consent", "declined_by": consent.withdrawal, "agreed": consent.is_given(at.sight)}
    return {**made, "questions": questions(at, at.menu.form(choice.id, choice.given))}


def _picked(question: forms.Question, answer: Json) -> Value:
    """An answer that is among the options. Any other is ignored, since trying it could tell of something unseen."""
    offered = [option.value for option in question.options]
    if question.kind == "several":
        return tuple(it for it in offered if it in answer) if isinstance(answer, list) else None
    return next((it for it in offered if it == answer), None)
