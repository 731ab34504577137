"""Finds text that describes a character as under 18, in a character card or in a world."""
