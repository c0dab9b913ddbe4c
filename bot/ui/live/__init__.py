"""Posts messages, and keeps them up to date with what has been committed."""
