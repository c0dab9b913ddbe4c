"""Adds a script to SimCord's page, for what Discord does and the page does not.

Its timestamps stand still, a command must be picked before its options are typed, and it decodes
each emoji in a new process, from a queue too short for a table of cards. SimCord has no hook for a
script, so this wraps the private method that serves its files. The `demo` extra is bound to its
minor version, and `tests/demo` checks the result.
"""

import json
from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview._server import PreviewServer

from bot.ui.art.cards import card_picture
from bot.ui.card_emoji import ALL_FACES, emoji_name


@cache
def add_script() -> None:
    art = {emoji_name(face): b64encode(card_picture(face)).decode() for face in ALL_FACES}
    script = f"\nconst CARD_ART = {json.dumps(art)};\n".encode()
    script += (files(__package__) / "page.js").read_bytes()
    serve = PreviewServer._static

    async def serve_with_script(server: PreviewServer, request: web.Request) -> Any:
        response = await serve(server, request)
        if request.path == "/text.js":
            response.body += script
        return response

    PreviewServer._static = serve_with_script  # type: ignore[method-assign,assignment]
