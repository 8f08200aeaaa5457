"""Imports and exports take turns, step by step, so that most threads and time stay with the tables."""

import threading
from collections.abc import Iterable, Iterator
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.wsgi import ClosingIterator, get_content_length

from ..rules.refusal import Refusal
from .traffic import is_bulk

MOST_AT_ONCE = 12
TURNED_AWAY = "scorekeeper.turned_away"


def in_turns(app: Flask) -> WSGIApplication:
    places, turn = threading.Semaphore(MOST_AT_ONCE), threading.Lock()

    def steps(body: Iterable[bytes]) -> Iterator[bytes]:
        chunks = iter(body)
        while True:
            with turn:
                chunk = next(chunks, None)
            if chunk is None:
                return
            yield chunk

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not is_bulk(environ["REQUEST_METHOD"], environ["PATH_INFO"], get_content_length(environ) or 0):
            return app(environ, start_response)
        if not places.acquire(blocking=False):
            return app({**environ, TURNED_AWAY: True}, start_response)
        try:
            with turn:
                body = app(environ, start_response)
        except BaseException:
            places.release()
            raise
        return ClosingIterator(steps(body), [places.release, getattr(body, "close", list)])

    return answer


def init_app(app: Flask) -> None:
    app.before_request(_say_if_turned_away)


def _say_if_turned_away() -> None:
    if request.environ.get(TURNED_AWAY):
        raise Refusal("busy")
