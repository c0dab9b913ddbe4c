"""A member's download, deletion and break from play."""
