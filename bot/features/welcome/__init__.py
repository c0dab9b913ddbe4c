"""A server's first minutes: the welcome, and Set up."""
