"""Hooks for timings and failures. These do nothing; `bot.app.metrics` overrides them."""


class Telemetry:
    def answered(self, seconds: float) -> None:
        """An interaction got its first answer."""

    def committed(self, seconds: float) -> None:
        """A transaction, or a group of them, reached the disk."""

    def discord_failed(self, code: str) -> None:
        """A call to Discord failed."""
