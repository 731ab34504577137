"""The handler of each agent command."""
