"""Reading users' JSON and YAML, and writing files in the data directory."""
