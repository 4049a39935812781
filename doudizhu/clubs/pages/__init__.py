"""The pages and downloads of a club."""
