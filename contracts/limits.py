"""The limits of requests and replies."""

MAX_INTEGER = 2**53
MAX_BATCH = 12
MAX_QUERY = 200
MAX_SLOT_NAME = 100
MAX_EXPORT_BYTES = 64 * 2**20
MAX_EXPORTED_GAME_BYTES = 256 * 2**20
"""Of all the versions of the game in one export, once their deltas are expanded."""
MAX_STORY_TEXT = 8000
"""Characters in a player's words or one reader's narration."""
RECAP_BYTES = 6000
PAGE = 50
SETTING_BYTES = 12_000
"""How much of a world's premise, tone and constant lore a prompt quotes."""
CONTEXT_BYTES = {"brief": 4000, "full": 24000}
LEAN_CONTEXT_BYTES = 6000
MIN_CONTEXT_BYTES = 1500
