"""Where sessions are kept: the records, the interface, and its implementations on SQLite and PostgreSQL."""
