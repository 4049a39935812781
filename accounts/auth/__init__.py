"""Signing up and logging in: allauth, fitted to this site."""
