"""`scorekeeper serve`."""

import errno
import gc
import logging
import signal
import threading
from argparse import Namespace

from ..store.database import sqlite_path
from ..store.scratch import clear_scratch
from ..usecases.daily_backups import DAYS_KEPT, DailyBackups
from ..usecases.groups import all_groups
from ..web import create_app
from ..web.addresses import hosts_for_phones, is_wildcard, origin
from ..web.server import create_server, listen
from ..web.settings import Settings
from .banner import print_banner
from .opening import plain_failures, settings_from
from .terminal import Failure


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
    for_phones = [origin(each, port) for each in hosts_for_phones(host)]
    for_phones = [settings.public_url] if settings.public_url else for_phones
    with plain_failures(settings):
        app = create_app(settings)
        clear_scratch(settings.data)
        clear_scratch(settings.backup_folder)
        settings.remember_address(for_phones[0] if for_phones else here)
        with app.app_context():
            groups = all_groups()
        server = create_server(app, listener, arguments.trusted_proxy)
    backups = _keep_backups(settings, getattr(arguments, "backups", DAYS_KEPT))
    print_banner(settings, here, for_phones, backups, groups[0].key if groups else None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # What is loaded by now stays, so no collection during a request need walk it.
    gc.set_threshold(10_000)
    server.run()
    return 0


def _keep_backups(settings: Settings, days: int) -> str:
    """Returns what the banner says of them."""
    live = sqlite_path(settings.database_url)
    if not (live and days):
        return "none are made here; see `scorekeeper backup`"
    backups = DailyBackups(live, settings.backup_folder, days)
    threading.Thread(target=backups.keep, args=[settings.way_back], daemon=True).start()
    return f"{backups.folder} (one for each of the last {days} days of play)"
