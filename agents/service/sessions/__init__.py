"""Opening, changing and storing sessions."""
