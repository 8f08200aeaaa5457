"""waitress, set up for a room full of polling phones."""

import logging
import socket
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from sqlalchemy import make_url
from waitress.server import create_server as wsgi_server
from werkzeug.middleware.proxy_fix import ProxyFix

from ..formats.strict import MEGABYTE
from ..rules.refusal import Refusal
from . import bulk
from .addresses import plain_address
from .connections import MOST_CONNECTIONS, SMALL_BODY, give_polls_a_thread, watch_over
from .security import KeysOutOfLogs

# A body a little too large gets the app's own message. One far too large is cut off unread.
MAX_BODY = 16 * MEGABYTE
IDLE_SECONDS = 30
_THREADS_FOR_TABLES = 8


def listen(host: str, port: int) -> socket.socket:
    """On "::", phones come in by IPv4 too."""
    if ":" not in host:
        return socket.create_server((host, port))
    return socket.create_server(
        (host, port), family=socket.AF_INET6, dualstack_ipv6=socket.has_dualstack_ipv6()
    )


def _believing(proxy: str, app: WSGIApplication) -> WSGIApplication:
    """waitress's own setting compares one address as text, and a name such as localhost has two."""
    try:
        found = [] if proxy == "*" else socket.getaddrinfo(proxy, None)
    except (OSError, UnicodeError):
        raise Refusal("unknown_proxy", found=proxy) from None
    trusted, forwarded = {plain_address(str(address[0])) for *_, address in found}, ProxyFix(app)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_trusted = proxy == "*" or plain_address(environ["REMOTE_ADDR"]) in trusted
        return (forwarded if is_trusted else app)(environ, start_response)

    return answer


def create_server(app: Flask, listener: socket.socket, trusted_proxy: str | None = None) -> Any:
    logging.getLogger("waitress").addFilter(KeysOutOfLogs())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    served = bulk.in_turns(app)
    server: Any = wsgi_server(
        _believing(trusted_proxy, served) if trusted_proxy else served,
        sockets=[listener],
        threads=_THREADS_FOR_TABLES + bulk.MOST_AT_ONCE,
        connection_limit=MOST_CONNECTIONS + 20,  # At its own limit, waitress lets nobody new in.
        asyncore_use_poll=True,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 3,
        max_request_body_size=MAX_BODY,
        max_request_header_size=32 * 1024,
        inbuf_overflow=SMALL_BODY,
        # What a client does not read goes to a temporary file. Otherwise its thread would wait for it.
        outbuf_high_watermark=sys.maxsize,
        clear_untrusted_proxy_headers=not trusted_proxy,
        ident="",
    )
    watch_over(server)
    # One thread would spend its time waiting for a database that is across a network.
    if make_url(app.config.get("SQLALCHEMY_DATABASE_URI", "sqlite://")).get_backend_name() == "sqlite":
        give_polls_a_thread(server)
    return server
