"""The rules of each game: pure functions from recorded facts to scores."""

from collections.abc import Mapping

from .hearts import HEARTS
from .kind import AnyKind
from .thousand import THOUSAND

KINDS: Mapping[str, AnyKind] = {kind.name: kind for kind in (HEARTS, THOUSAND)}
