"""lorelaw's own phrases, and a game's messages, in the players' language."""
