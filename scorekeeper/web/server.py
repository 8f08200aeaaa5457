"""waitress, set up for a room full of polling phones."""

import copy
import json
import logging
import select
import socket
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server as wsgi_server
from waitress.utilities import RequestEntityTooLarge

from ..formats.strict import MAX_JSON, MEGABYTE
from ..rules.refusal import Refusal
from ..words.refusals import explain
from .pages.imports import MAX_UPLOAD
from .security import KeysOutOfLogs

# A body a little too large gets the app's own message. One far too large is cut off unread.
MAX_BODY = 16 * MEGABYTE
_UPLOADS = ("/import", "/api/group")


class _TooLarge(RequestEntityTooLarge):
    """Refuses in the app's words, and as the API does."""

    def __init__(self, path: str) -> None:
        limit = MAX_UPLOAD if path.endswith(_UPLOADS) else MAX_JSON
        super().__init__(explain(Refusal("too_large", megabytes=limit // MEGABYTE)))

    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps({"error": self.body}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _Parser(HTTPRequestParser):
    """waitress takes in a whole body before the app sees any of it, so only imports may send a big one."""

    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.path.endswith(_UPLOADS):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = MAX_UPLOAD + MEGABYTE

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error = _TooLarge(self.path)
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def create_server(app: Flask, listener: socket.socket, trusted_proxy: str | None = None) -> Any:
    logging.getLogger("waitress").addFilter(KeysOutOfLogs())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy: dict[str, Any] = {}
    if trusted_proxy:
        proxy = {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server: Any = wsgi_server(
        app,
        sockets=[listener],
        threads=8,
        connection_limit=1000 if hasattr(select, "poll") else 500,  # Windows watches at most 512 sockets.
        asyncore_use_poll=True,
        channel_timeout=30,
        max_request_body_size=MAX_BODY,
        max_request_header_size=32 * 1024,
        ident="",
        **proxy,
    )
    server.channel_class = _Channel
    return server
