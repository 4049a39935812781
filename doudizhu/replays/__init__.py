"""Finished deals: replays, reviews, and playing one again."""
