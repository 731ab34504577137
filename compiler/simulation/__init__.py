"""Playing a game without a table: scenarios, random play, and every state of one world."""
