"""Dou Dizhu on the home page: the Play button, and what it deals."""
