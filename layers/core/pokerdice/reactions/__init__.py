"""All that follows from a log, as small units that each keep their own progress and fail alone.

reaction.py says what one is, and registry.py lists them.
"""
