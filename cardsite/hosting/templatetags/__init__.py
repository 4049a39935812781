"""Template tags for what a host has set."""
