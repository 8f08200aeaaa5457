"""A list that is shown whole at any real table, and a part at a time if it is far longer."""

from dataclasses import dataclass

from flask import request

LONGEST_WHOLE = 100
PAGE = 20


@dataclass(frozen=True)
class Part:
    shown: range
    length: int

    @classmethod
    def asked_for(cls, length: int, start: int | None = None, end: int | None = None) -> "Part":
        """It begins at `start` or at `?from=`, which counts from 1. Without either it stops at `end`."""
        if length <= LONGEST_WHOLE:
            return cls(range(length), length)
        if start is None:
            start = request.args.get("from", (end or length) - PAGE + 1, type=int) - 1
        start = max(0, min(start, length - PAGE))
        return cls(range(start, start + PAGE), length)

    @property
    def is_whole(self) -> bool:
        return len(self.shown) == self.length

    @property
    def earlier(self) -> int | None:
        """As `?from=` takes it."""
        return max(0, self.shown.start - PAGE) + 1 if self.shown.start else None

    @property
    def later(self) -> int | None:
        return self.shown.stop + 1 if self.shown.stop < self.length else None
