"""The `pokerdice` command, its API client and the local stack. None of it goes to Lambda."""
