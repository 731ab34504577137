"""The text of the rule language: grammar, syntax tree and formatter."""
