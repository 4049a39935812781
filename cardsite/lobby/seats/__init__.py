"""Who sits where: seating, the bench, absence and the score sheet."""
