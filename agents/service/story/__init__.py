"""The story in words: what players said and what was narrated to them, stored with each turn."""
