"""From a player's wishes to a starting world and its opening. All of it is driven by the world's `about` object."""
