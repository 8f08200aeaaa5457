"""Why something cannot be accepted, as data. `words.messages` has the sentences."""


class Refusal(Exception):
    """A code and its values. `entry` counts from 1 and names the entry at fault, if there is one."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
        self.entry: int | None = None
