"""Work on the database as a whole: the audit, hourly upkeep, restoring and copying."""
