"""Worlds and lore of the bundled games."""
