"""A whole tournament as one file: saving it, reading it and checking it."""
