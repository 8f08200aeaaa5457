"""Files for a browser to save."""

from collections.abc import Iterable, Iterator, Sequence

from babel.numbers import get_decimal_symbol
from flask import Response, stream_with_context

from ..formats.csv_export import Cell, write_csv
from ..words.i18n import language


def download(content: bytes | Iterator[bytes], name: str, mimetype: str) -> Response:
    """`name` must be made by us, never from a player's text."""
    body = content if isinstance(content, bytes) else stream_with_context(content)
    return Response(
        body, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def csv_download(rows: Iterable[Sequence[Cell]], name: str) -> Response:
    # Where the decimal mark is a comma, Excel expects semicolons between cells.
    separator = ";" if get_decimal_symbol(language.get()) == "," else ","
    return download(write_csv(rows, separator), name, "text/csv")
