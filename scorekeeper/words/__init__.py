"""Where reasons, refusals and rules become sentences, in the reader's language."""

from collections.abc import Mapping

from . import hearts, thousand
from .wording import Wording

WORDINGS: Mapping[str, Wording] = {"hearts": hearts.WORDING, "thousand": thousand.WORDING}
