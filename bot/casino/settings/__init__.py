"""What admins can set for a server, a channel or a thread."""
