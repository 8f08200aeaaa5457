"""What waitress has no setting for. This is the one module that leans on its internals.

tests/web/test_connections.py fails if they change.
"""

import copy
import json
import select
import time
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error, RequestEntityTooLarge

from ..formats.strict import MAX_JSON, MEGABYTE
from ..rules.refusal import Refusal
from ..words.refusals import explain
from .pages.imports import MAX_UPLOAD
from .traffic import is_poll, takes_uploads

SMALL_BODY = MEGABYTE // 8
MOST_UPLOADS = 8
"""Unfinished bodies that are not small."""
MOST_CONNECTIONS = 980 if hasattr(select, "poll") else 480  # Windows watches at most 512 sockets.


class _Refused(Error):
    """Refuses in the app's words, and as the API does."""

    def __init__(self, code: int, reason: str, refusal: Refusal) -> None:
        super().__init__(explain(refusal))
        self.code, self.reason = code, reason

    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps({"error": self.body}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _Parser(HTTPRequestParser):
    """waitress takes in a whole body before the app sees any of it, so only imports may send a big one."""

    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if takes_uploads(self.path):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = MAX_UPLOAD + MEGABYTE

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            limit = MAX_UPLOAD if takes_uploads(self.path) else MAX_JSON
            too_large = Refusal("too_large", megabytes=limit // MEGABYTE)
            self.error = _Refused(413, "Request Entity Too Large", too_large)
        return consumed


class _Channel(HTTPChannel):
    parser_class = _Parser
    server: Any
    request: HTTPRequestParser | None

    def __init__(self, *given: Any, **named: Any) -> None:
        """One too many ends the one that has asked for nothing for longest, even if it trickles bytes."""
        self.served_at = time.monotonic()
        super().__init__(*given, **named)
        channels = self.server.active_channels.values()
        if len(channels) > MOST_CONNECTIONS:
            waiting = [each for each in channels if not each.requests and each is not self]
            if waiting:
                min(waiting, key=lambda each: each.served_at).handle_close()

    def service(self) -> None:
        self.served_at = time.monotonic()
        super().service()

    @property
    def is_uploading(self) -> bool:
        return self.request is not None and self.request.body_bytes_received > SMALL_BODY

    def received(self, data: bytes) -> bool:
        """One upload too many ends the one that has been silent for longest, so stalled ones block nobody."""
        was_uploading = self.is_uploading
        taken = super().received(data)
        if self.is_uploading and not was_uploading:
            uploads = [each for each in self.server.active_channels.values() if each.is_uploading]
            if len(uploads) > MOST_UPLOADS:
                min(uploads, key=lambda each: each.last_activity).handle_close()
        return taken


def watch_over(server: Any) -> None:
    """waitress closes an idle connection when it can next write to it. For an unread one, that is never."""
    mark_the_idle = server.maintenance

    def maintenance(now: float) -> None:
        mark_the_idle(now)
        for channel in list(server.active_channels.values()):
            if channel.will_close and not channel.requests:
                channel.handle_close()

    server.channel_class, server.maintenance = _Channel, maintenance


def give_polls_a_thread(server: Any) -> None:
    """Hundreds of tiny requests a second cost far less in one thread than in many that share the GIL."""
    polls = ThreadedTaskDispatcher()
    polls.set_thread_count(1)

    def add_task(channel: Any) -> None:
        asked = channel.requests[0]
        is_a_poll = not asked.error and is_poll(asked.command, asked.path, asked.body_bytes_received)
        (polls if is_a_poll else server.task_dispatcher).add_task(channel)

    server.add_task = add_task
