"""From syntax tree to typed rules, and what can be learned about those rules."""
