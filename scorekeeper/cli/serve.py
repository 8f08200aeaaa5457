"""`scorekeeper serve`."""

import errno
import gc
import logging
import signal
import sys
from argparse import Namespace
from contextlib import suppress

import segno

from ..usecases.groups import all_groups
from ..web import create_app
from ..web.addresses import invitation_at, is_loopback, is_wildcard, lan_address, origin
from ..web.server import create_server, listen
from ..web.settings import Settings
from .opening import plain_failures, settings_from
from .terminal import Failure, safe


def serve(arguments: Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    settings = settings_from(arguments)
    host = arguments.host
    try:
        listener = listen(host, arguments.port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Failure(
                f"Port {arguments.port} is already in use. Is Scorekeeper running already? "
                "Stop that program, or choose another port with --port."
            ) from None
        raise Failure(f"Cannot listen on {host}, port {arguments.port}: {error}") from None

    port = listener.getsockname()[1]
    here = origin("localhost" if is_wildcard(host) else host, port)
    reachable = lan_address() if is_wildcard(host) else None if is_loopback(host) else host
    for_phones = settings.public_url or (reachable and origin(reachable, port))
    with plain_failures(settings):
        app = create_app(settings)
        settings.remember_address(for_phones or here)
        with app.app_context():
            groups = all_groups()
    server = create_server(app, listener, arguments.trusted_proxy)
    _banner(settings, here, for_phones, groups[0].key if groups else None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # What is loaded by now stays, so no collection during a request need walk it.
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.001)
    server.run()
    return 0


def _banner(settings: Settings, here: str, for_phones: str | None, first_key: str | None) -> None:
    print("Scorekeeper is running. Stop it with Ctrl+C.")
    print(f"  On this computer:  {here}")
    print(f"  On phones:         {for_phones or 'not reachable: no network, or --host keeps them out'}")
    print(safe(f"  Data:              {settings.data}"))
    if settings.database:
        print(safe(f"  Database:          {settings.database_name}"))
    address = for_phones or here
    # Anything but a terminal is a log, and gets no key.
    if first_key and sys.stdout.isatty():
        address = invitation_at(address, first_key)
        print(f"  Invitation:        {address}")
    with suppress(UnicodeError):
        "▀".encode(sys.stdout.encoding)  # A terminal without block characters does without the code.
        segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()
