"""What the pages are sent. Each reply is worked out from one seat's sight, so it holds nothing that `view` does not."""

from lorelaw.agents.server.actions import PLAYING, Action
from lorelaw.agents.server.screens import choices, formats, look_up, seat_screen

# fmt: off
ACTIONS = (
    Action("page", "Get what the seat's page shows besides the story.", formats.ScreenRequest, formats.Screen,
           seat_screen.screen),
    Action("page-form", "Get a choice's questions, narrowed by the answers so far.", formats.FormRequest, formats.Form,
           choices.form, PLAYING),
    Action("page-lookup", "Search what the seat sees, and get it in words.", formats.LookupRequest, formats.Findings,
           look_up.look_up),
)
# fmt: on
