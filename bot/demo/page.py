"""The simulator's page, with a script and a style sheet of ours added."""

from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview._server import PreviewServer

# Each of our files is served as one of the simulator's of the same type, with its text replaced.
OURS = {"/page.js": "app.js", "/page.css": "preview.css"}
TAGS = '<script type="module" src="/page.js"></script><link rel="stylesheet" href="/page.css">'


class PageServer(PreviewServer):
    _STATIC_FILES = PreviewServer._STATIC_FILES | OURS

    async def _static(self, request: Any) -> Any:
        """Serve a file. The simulator answers first, so its check of the host and its headers hold for ours too."""
        response: web.Response = await super()._static(request)
        if request.path in OURS:
            response.text = (files("bot.demo") / request.path.removeprefix("/")).read_text("utf-8")
        elif request.path == "/":
            session = f'<meta name="session" content="{self.preview.capability}">'
            response.text = str(response.text).replace("</head>", f"{session}{TAGS}</head>")
        return response
