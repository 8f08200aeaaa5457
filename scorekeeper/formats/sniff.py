"""Telling a game file from a spreadsheet."""

_SPREADSHEETS = (".csv", ".tsv", ".xlsx")


def is_json(filename: str, start: bytes) -> bool:
    if filename.lower().endswith(_SPREADSHEETS):
        return False
    first = start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    return first in (b"{", b"") or filename.lower().endswith((".json", ".jsonl"))
