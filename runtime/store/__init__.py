"""Where sessions are kept: the records, the interface, and its SQLite implementation."""
