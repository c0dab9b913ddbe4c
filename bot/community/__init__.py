"""What a server's members and admins do away from the table."""
