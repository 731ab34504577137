"""The search for stories and leaks in small worlds. Whatever it finds is played in the runtime first."""
