"""Forms turn what a browser sends into the JSON of a game file, which is then read as strictly as one."""

from collections.abc import Mapping

from .entries import EntryForm
from .hearts import HeartsForm
from .thousand import ThousandForm

ROUND_FORMS: Mapping[str, type[EntryForm]] = {"hearts": HeartsForm, "thousand": ThousandForm}
