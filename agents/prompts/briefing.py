"""`prompt`: a pass's instructions, for an outside agent or for someone who is editing them."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from lorelaw.agents.i18n.translator import read_language
from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.compiler.build import compile_game
from lorelaw.contracts.validation import Flag, Model, Name


class Briefing(Model):
    """Gives the instructions for running one game: its principles, its style and its events."""

    subject: Name
    """A session or a game."""
    which: Annotated[Literal["agent", "settlement", "render", "director", "showrunner"], Field(alias="pass")] = "agent"
    """Whose instructions."""
    language: Name | None = None
    """The language of the story. By default the session's."""
    lean: Flag = False
    """For an outside agent: give only the common events in full. A lean context brings others as they are needed."""


def briefing(service: Service, home: Path, request: Briefing) -> Reply:
    """A game's own modules may hold its secrets, so players and narrators may not ask."""
    read_role(service.role).require("prompt")
    if is_session(request.subject):
        bundle, spoken = service.bundle(request.subject), service.context(session=request.subject)["language"]
    else:
        bundle, spoken = compile_game(request.subject), "en"
    prompts = Prompts(bundle, home, read_language(request.language or spoken, bundle.translations), lean=request.lean)
    if is_session(request.subject):
        prompts = prompts.with_setting(service.setting(request.subject, request.language))
    return {
        "game": bundle.rules.name,
        "pass": request.which,
        "text": prompts.text(request.which),
        "modules": {module.name: list(module.sources) for module in prompts.modules(request.which)},
        "overrides": str(home / "prompts"),
        "unused": prompts.unused(),
    }
