"""Long work, split into short transactions so that it holds up no other server."""
