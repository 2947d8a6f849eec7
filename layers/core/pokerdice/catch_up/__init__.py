"""Runs the reactions: for the two readers of the table's stream, the sweeper and a rebuild."""
