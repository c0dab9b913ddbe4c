"""The `/casino` commands, but for `tournament`, which is beside its members' buttons."""
