"""What the server says when it starts: where it is, and a code for phones to scan."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import segno

from ..web.addresses import invitation_at
from ..web.settings import Settings
from .terminal import safe

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def print_banner(
    settings: Settings, here: str, for_phones: Sequence[str], backups: str, first_key: str | None
) -> None:
    address, *others = for_phones or [here]
    print("Scorekeeper is running. Stop it with Ctrl+C.")
    _say("On this computer", here)
    _say("On phones", address if for_phones else "not reachable: no network, or --host keeps them out")
    if others:
        _say("If that fails", "  ".join(others))
    _say("Data", str(settings.data))
    if settings.database:
        _say("Database", settings.database_name)
    _say("Backups", backups)
    # Anything but a terminal is a log, and gets no key.
    if first_key and sys.stdout.isatty():
        address = invitation_at(address, first_key)
        _say("Invitation", address)
    with suppress(UnicodeError):
        "▀".encode(sys.stdout.encoding)  # A terminal without block characters does without the code.
        _print_code(address)
    sys.stdout.flush()


def _say(label: str, text: str) -> None:
    print(safe(f"  {label + ':':<19}{text}"))


def _print_code(address: str) -> None:
    """Its light squares are drawn as text, so it brings its own colours. Windows' old console has none."""
    segno.make(address, micro=False).terminal(drawn := io.StringIO(), compact=True, border=2)
    has_colours = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    for line in drawn.getvalue().splitlines():
        print(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" if has_colours else line)
