"""Challenges: the same deals, played by everybody in their own time."""
