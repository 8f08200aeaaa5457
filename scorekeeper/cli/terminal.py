"""Writing to a terminal, where a player's text must stay text."""

import re
import sys
import time

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Failure(Exception):
    """Ends the command with these lines and no traceback."""


def safe(text: str) -> str:
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def complain(message: str) -> None:
    print(safe(message), file=sys.stderr)


class ProgressLine:
    """Says how far long work has got, about once a second. Quick work stays silent."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._said_at = time.monotonic()

    def __call__(self, done: int, whole: int) -> None:
        if time.monotonic() - self._said_at >= 1:
            self._said_at = time.monotonic()
            print(f"{self._label}: {100 * done // max(whole, 1)}%", file=sys.stderr, flush=True)
