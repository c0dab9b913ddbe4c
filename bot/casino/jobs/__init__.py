"""Work that takes longer than a click may wait, done so that it holds up no other server."""
