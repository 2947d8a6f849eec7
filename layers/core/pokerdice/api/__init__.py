"""What the HTTP functions share: the conventions, and the shapes of requests and answers."""

import gc

# Importing makes many objects and little garbage, so collecting every few hundred is wasted.
gc.set_threshold(100_000)
