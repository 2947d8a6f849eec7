"""Runs the pure rules against stored logs. All that is outside comes through ports/."""
