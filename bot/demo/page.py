"""Discord counts its timestamps down, and SimCord's page does not, so a script is added to it.

SimCord has no hook for that. This wraps the private method that serves its files; the `demo`
extra is bound to its minor version, and `tests/demo` watches a countdown run.
"""

from functools import cache
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview._server import PreviewServer


@cache
def add_countdowns() -> None:
    script = (files(__package__) / "countdown.js").read_bytes()
    serve = PreviewServer._static

    async def serve_with_script(server: PreviewServer, request: web.Request) -> Any:
        response = await serve(server, request)
        if request.path == "/app.js":
            response.body += script
        return response

    PreviewServer._static = serve_with_script  # type: ignore[method-assign,assignment]
