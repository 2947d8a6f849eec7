"""Dice, hands and the rules of a single turn."""
