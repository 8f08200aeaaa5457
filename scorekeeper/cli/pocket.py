"""`scorekeeper pocket`."""

from argparse import Namespace

from ..pocket.site import write_site
from ..rules.refusal import Refusal
from ..words.refusals import explain
from .terminal import Failure, safe


def pocket(arguments: Namespace) -> int:
    try:
        size = write_site(arguments.folder)
    except Refusal as refusal:
        raise Failure(explain(refusal)) from None
    except OSError as error:
        raise Failure(f"Cannot use {error.filename or arguments.folder}: {error.strerror}.") from None
    print(
        safe(
            f"The site is in {arguments.folder} ({size / 1e6:.1f} MB). Put it on any static host with HTTPS."
        )
    )
    return 0
