"""A game as labelled choices and small forms, and what its world does when nobody is game master."""
