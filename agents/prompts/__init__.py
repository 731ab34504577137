"""What models are told: prompt modules, the list of a game's events, and the agent skill."""
