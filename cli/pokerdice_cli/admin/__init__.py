"""An operator's work on a deployed stack, with their own AWS credentials."""
