"""Ids, which may be seen, and keys, which are secret."""

import base64
import hashlib
import re
import secrets
from datetime import UTC, datetime

TOKEN = re.compile(r"[A-Za-z0-9_-]{8,64}")
"""Every id and key made here has this form, and so must the id of a write."""


def new_id() -> str:
    return secrets.token_hex(8)


def new_key() -> str:
    return secrets.token_urlsafe(16)


def id_from(*parts: str) -> str:
    """The same id for the same parts, so that a request that is sent twice makes one thing."""
    return _digest(parts).hex()[:16]


def key_from(*parts: str) -> str:
    """Like `id_from`. One of the parts must be a secret of at least 128 random bits."""
    return base64.urlsafe_b64encode(_digest(parts)[:16]).decode().rstrip("=")


def _digest(parts: tuple[str, ...]) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()


def now() -> datetime:
    return datetime.now(UTC)
