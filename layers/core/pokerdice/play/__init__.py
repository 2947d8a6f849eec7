"""Carries commands to stored matches and tournaments, and runs the workflow of a match."""
