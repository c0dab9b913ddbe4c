"""The seeded simulation: see `docs/reliability.md`."""
