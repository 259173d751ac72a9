"""Scripts and styles, compressed once and kept by browsers for ever.

Streamlit sends its own uncompressed, and compresses Plotly's 5 MB again for every new visitor.
"""

import gzip
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from perceptron_lab.ui import browser
from perceptron_lab.ui.navigation import PAGES

STREAMLIT = Path(st.__file__).with_name("static")
TYPES = {".js": "text/javascript", ".css": "text/css"}
FOR_EVER = "public, max-age=31536000, immutable"  # each such address changes with its content


def responses() -> dict[str, Response]:
    """By their addresses below the app's root."""
    ours = {browser.PLOTLY_ADDRESS: browser.PLOTLY / "plotly.min.js"}
    theirs = {path.relative_to(STREAMLIT).as_posix(): path for path in STREAMLIT.glob("static/*/*")}
    files = {
        address: _compressed(path.read_bytes(), TYPES[path.suffix], FOR_EVER)
        for address, path in (ours | theirs).items()
        if path.suffix in TYPES
    }
    page = _compressed(_page().encode(), "text/html", "no-cache")
    return files | dict.fromkeys(["", *(entry.name for entry in PAGES)], page)


def _page() -> str:
    """Streamlit's, but it fetches Plotly while it connects."""
    link = f'<link rel="preload" as="script" href="./{browser.PLOTLY_ADDRESS}" fetchpriority="low">'
    return (STREAMLIT / "index.html").read_text("utf-8").replace("</body>", f"{link}</body>")


def _compressed(content: bytes, kind: str, keeping: str) -> Response:
    headers = {"Cache-Control": keeping, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(gzip.compress(content, 6), headers=headers, media_type=kind)


@dataclass(frozen=True)
class Assets:
    """Middleware that gives a ready response, and leaves every other request to Streamlit."""

    app: ASGIApp
    ready: dict[str, Response]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope.get("method") == "GET" and "gzip" in Headers(scope=scope).get(
            "Accept-Encoding", ""
        ):
            base = st.get_option("server.baseUrlPath").strip("/")
            root = f"/{base}/" if base else "/"
            if scope["path"].startswith(root):
                answer = self.ready.get(scope["path"].removeprefix(root), self.app)
        await answer(scope, receive, send)
