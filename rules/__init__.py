"""The standard packs and the bundled games."""
