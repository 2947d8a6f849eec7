"""Draws matches and tournaments in a terminal."""
