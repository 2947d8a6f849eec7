"""Players' accounts: signing in, names, devices, limits and deletion."""
