"""The service that agents call, and the ways to reach it."""
