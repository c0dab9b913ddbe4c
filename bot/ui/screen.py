"""The one place that hands ready-made components to discord.py.

Its own items would be built, turned into JSON and stored for callbacks on every click, and a
stored view that stops can unregister every table's buttons. So these two override the methods
that make its JSON (which it does not document), and stop themselves so as never to be stored.
Clicks arrive through `on_interaction` instead. `tests/ui/test_screen.py` guards this.
"""

from collections.abc import Mapping
from io import BytesIO

import discord

from bot.ui.components import Component


class Screen(discord.ui.LayoutView):
    def __init__(self, *parts: Component | None, files: Mapping[str, bytes] | None = None) -> None:
        super().__init__(timeout=None)
        self._parts = [part for part in parts if part]
        self._files = files or {}
        self.stop()

    def to_components(self) -> list[Component]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True

    def files(self) -> list[discord.File]:
        """New each time: sending one uses it up."""
        return [discord.File(BytesIO(data), name) for name, data in self._files.items()]


class Form(discord.ui.Modal):
    def __init__(self, title: str, submit: str, *fields: Component) -> None:
        super().__init__(title=title, custom_id=submit)
        self._fields = list(fields)
        self.stop()

    def to_components(self) -> list[Component]:
        return self._fields
