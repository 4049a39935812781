"""The pages and downloads of an event."""
