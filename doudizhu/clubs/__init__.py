"""Clubs: members, weekly evenings and seasons, at one permanent link."""
