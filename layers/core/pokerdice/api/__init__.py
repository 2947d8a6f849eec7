"""What the HTTP functions share: the conventions, and the shapes of requests and answers."""
