"""Running a casino: members, admins, privacy, and the books as a whole."""
