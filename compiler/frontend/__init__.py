"""From syntax to the typed rules: names, types, flow checks and lowering."""
