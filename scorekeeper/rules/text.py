"""What may stand as a name or a note."""

import re
import unicodedata

from .refusal import Refusal

MAX_NAME = 40
MAX_NOTE = 500

# Control characters and lone surrogates cannot be shown, and not every database can store them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def folded(name: str) -> str:
    """The form in which two spellings of a name are the same name."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def checked_name(typed: str) -> str:
    name = typed.strip()
    if not name:
        raise Refusal("name_empty")
    if len(name) > MAX_NAME:
        raise Refusal("name_long", name=name, length=len(name), most=MAX_NAME)
    if _UNPRINTABLE.search(name) or not set(name).isdisjoint("\t\r\n"):
        raise Refusal("unprintable", text=name)
    return name


def checked_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise Refusal("note_long", length=len(note), most=MAX_NOTE)
    if _UNPRINTABLE.search(note):
        raise Refusal("unprintable", text=note)
    return note
