"""Guesses helper invariants. A guess counts only once plain induction has confirmed it."""
