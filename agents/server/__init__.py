"""`lorelaw serve`: tables that players join over HTTP. docs/serving.md describes it."""
