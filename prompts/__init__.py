"""Prompt modules and the agent skill."""
