"""Limits on a form, set before it is read: taking one apart can cost a hundred times its size."""

from flask import Flask, request

from ..formats.strict import MEGABYTE
from ..rules.refusal import Refusal
from .guard import is_api

MAX_FORM = 4 * MEGABYTE
"""Without its files. The preview of a spreadsheet carries the whole of it."""
MOST_PIECES = 100_000
"""Fields and escaped bytes."""
MAX_TEXT = MEGABYTE
_BESIDE_A_LARGE_FILE = 20, MEGABYTE // 4


def init_app(app: Flask) -> None:
    app.config["MAX_FORM_MEMORY_SIZE"] = MAX_TEXT
    app.before_request(_limit)


def _limit() -> None:
    is_large = (request.content_length or MAX_FORM + 1) > MAX_FORM
    if request.mimetype == "multipart/form-data" and is_large:
        request.max_form_parts, request.max_form_memory_size = _BESIDE_A_LARGE_FILE
    elif request.mimetype == "application/x-www-form-urlencoded" and not is_api():
        request.max_content_length = min(request.max_content_length or MAX_FORM, MAX_FORM)
        request.max_form_memory_size = MAX_FORM
        body = request.get_data()
        if body.count(b"%") + body.count(b"&") > MOST_PIECES:
            raise Refusal("form_too_large")
