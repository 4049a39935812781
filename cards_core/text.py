"""Cleans text that a person has typed or pasted."""

import unicodedata


def tidy(typed: str) -> str:
    """One line, with full-width characters made plain and no stray spaces. Case is kept."""
    return " ".join(unicodedata.normalize("NFKC", typed).split())
