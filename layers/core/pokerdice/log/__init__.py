"""The event store: appending to a log, and reading it back. Start at store.py."""
