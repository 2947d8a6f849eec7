"""Whole tournaments on the real services, with a fake clock and a fault at any call to AWS."""
