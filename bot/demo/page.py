"""The simulator's page, with one script of ours added."""

from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview._server import PreviewServer

SCRIPT = "/page.js"


class PageServer(PreviewServer):
    _STATIC_FILES = {**PreviewServer._STATIC_FILES, SCRIPT: "app.js"}  # any script will do: its text is replaced

    async def _static(self, request: Any) -> Any:
        """The simulator answers first, so its check of the host and its headers hold for what we add."""
        response: web.Response = await super()._static(request)
        if request.path == SCRIPT:
            response.text = (files("bot.demo") / "page.js").read_text("utf-8")
        elif request.path == "/":
            ours = f'<meta name="session" content="{self.preview.capability}">'
            ours += f'<script type="module" src="{SCRIPT}"></script>'
            response.text = str(response.text).replace("</head>", f"{ours}</head>")
        return response
