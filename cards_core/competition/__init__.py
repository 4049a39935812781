"""The arithmetic of competitions: seating, duplicate points and standings."""
