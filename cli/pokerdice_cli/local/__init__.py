"""Runs the real template in MiniStack, on loopback."""
